package io.jenkins.plugins.gpuci.engine.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/** Reads the two files of {@code ctest -T memcheck}: one has every test, and calls it passed whatever the other found. */
public final class MemcheckReport {
    public static final String TESTS = "DynamicAnalysis-Test.xml";
    public static final String DEFECTS = "DynamicAnalysis.xml";

    /** @param fullName with its folder, as names may repeat */
    private record Entry(String fullName, TestCase test, List<String> defects) {}

    private MemcheckReport() {}

    public static List<TestCase> read(Path folder) throws IOException {
        Map<String, TestCase> defective = new HashMap<>();
        for (Entry entry : entries(folder.resolve(DEFECTS))) {
            if (!entry.defects.isEmpty()) {
                String found = "The memory checker found: " + String.join(", ", entry.defects);
                defective.put(entry.fullName, entry.test.as(TestCase.Status.FAILED, found));
            }
        }
        return entries(folder.resolve(TESTS)).stream()
                .map(entry -> defective.getOrDefault(entry.fullName, entry.test))
                .toList();
    }

    private static List<Entry> entries(Path report) throws IOException {
        return ReportXml.read(report, xml -> {
            List<Entry> entries = new ArrayList<>();
            while (xml.nextWithin(0)) {
                if (xml.element().equals("Test") && !xml.attribute("Status").isEmpty()) {
                    entries.add(readEntry(xml));
                }
            }
            return entries;
        });
    }

    private static Entry readEntry(ReportXml xml) throws XMLStreamException {
        TestCase.Status status =
                switch (xml.attribute("Status")) {
                    case "passed" -> TestCase.Status.PASSED;
                    case "notrun" -> TestCase.Status.SKIPPED;
                    default -> TestCase.Status.FAILED;
                };
        Map<String, String> values = new HashMap<>();
        List<String> defects = new ArrayList<>();
        String output = "";
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            switch (xml.element()) {
                case "Name", "FullName" -> values.put(xml.element(), xml.value().strip());
                case "NamedMeasurement" -> values.put(
                        xml.attribute("name"), xml.value().strip());
                case "Log", "Measurement" -> output = xml.output().strip();
                case "Defect" -> defects.add(xml.attribute("type") + " (" + xml.value() + ")");
                default -> {}
            }
        }
        String message = status == TestCase.Status.SKIPPED ? values.getOrDefault("Completion Status", "") : "";
        TestCase test = new TestCase(
                "",
                values.getOrDefault("Name", ""),
                values.getOrDefault("Execution Time", ""),
                status,
                message,
                output);
        return new Entry(values.get("FullName"), test, defects);
    }
}
