package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/**
 * Reads the {@code DynamicAnalysis.xml} of {@code ctest -T memcheck}. It lists every test, and then describes those that
 * did not pass cleanly, calling one with defects passed all the same.
 */
public final class MemcheckReport {
    private MemcheckReport() {}

    /** Tests are named with their folder, as the list has no other name. */
    public static List<TestCase> read(Path report) throws IOException {
        return ReportXml.read(report, xml -> {
            Map<String, TestCase> tests = new LinkedHashMap<>();
            while (xml.nextWithin(0)) {
                if (xml.element().equals("Test")) {
                    TestCase test = xml.attribute("Status").isEmpty() ? passed(xml.value(), "") : described(xml);
                    tests.put(test.name(), test);
                }
            }
            return List.copyOf(tests.values());
        });
    }

    private static TestCase described(ReportXml xml) throws XMLStreamException {
        String status = xml.attribute("Status");
        String fullName = "";
        String log = "";
        List<String> defects = new ArrayList<>();
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            switch (xml.element()) {
                case "FullName" -> fullName = xml.value();
                case "Log" -> log = xml.output();
                case "Defect" -> defects.add(xml.attribute("type") + " (" + xml.value() + ")");
                default -> {}
            }
        }
        TestCase test = passed(fullName, log);
        if (!defects.isEmpty()) {
            return test.as(TestCase.Status.FAILED, "The memory checker found: " + String.join(", ", defects));
        }
        return switch (status) {
            case "passed" -> test;
            case "notrun" -> test.as(TestCase.Status.SKIPPED, "Not run");
            default -> test.as(TestCase.Status.FAILED, "Failed under the memory checker; see its output");
        };
    }

    private static TestCase passed(String fullName, String log) {
        return new TestCase("", fullName.replaceFirst("^\\./", ""), "", TestCase.Status.PASSED, "", log);
    }
}
