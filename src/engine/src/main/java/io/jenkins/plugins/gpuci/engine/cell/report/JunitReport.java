package io.jenkins.plugins.gpuci.engine.cell.report;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Reads and writes JUnit's XML. */
public final class JunitReport {
    private JunitReport() {}

    public static List<TestCase> read(Path report) throws IOException {
        return ReportXml.read(report, xml -> {
            List<TestCase> tests = new ArrayList<>();
            while (xml.nextWithin(0)) {
                if (xml.element().equals("testcase")) {
                    tests.add(readCase(xml));
                }
            }
            return tests;
        });
    }

    private static TestCase readCase(ReportXml xml) throws XMLStreamException {
        String className = xml.attribute("classname");
        String name = xml.attribute("name");
        String seconds = xml.attribute("time");
        // CTest marks a disabled test with this attribute alone.
        boolean disabled = xml.attribute("status").equals("disabled");
        TestCase.Status status = disabled ? TestCase.Status.SKIPPED : TestCase.Status.PASSED;
        String message = disabled ? "Disabled" : "";
        String output = "";
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            String element = xml.element();
            if (element.equals("system-out")) {
                output = xml.output();
            } else if (element.equals("failure") || element.equals("error")) {
                status = TestCase.Status.FAILED;
                message = xml.attribute("message");
            } else if (element.equals("skipped") && status != TestCase.Status.FAILED) {
                status = TestCase.Status.SKIPPED;
                message = xml.attribute("message");
            }
        }
        return new TestCase(className, name, seconds, status, message, output);
    }

    /** Replaces the file in one move, with every test in the suite's class. */
    public static void write(Path report, String suite, List<TestCase> tests) throws IOException {
        Path draft = report.resolveSibling(report.getFileName() + "." + UUID.randomUUID());
        try {
            try (Writer text = Files.newBufferedWriter(draft)) {
                XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
                xml.writeStartDocument("UTF-8", "1.0");
                xml.writeStartElement("testsuite");
                xml.writeAttribute("name", suite);
                xml.writeAttribute("tests", String.valueOf(tests.size()));
                xml.writeAttribute("failures", count(tests, TestCase.Status.FAILED));
                xml.writeAttribute("skipped", count(tests, TestCase.Status.SKIPPED));
                for (TestCase test : tests) {
                    writeCase(xml, suite, test);
                }
                xml.writeEndDocument();
                xml.flush();
            }
            Files.move(draft, report, StandardCopyOption.ATOMIC_MOVE);
        } catch (XMLStreamException unwritable) {
            throw new GpuCiException("Cannot write " + report + ": " + unwritable.getMessage(), unwritable);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void writeCase(XMLStreamWriter xml, String suite, TestCase test) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", test.name());
        xml.writeAttribute("classname", suite);
        if (!test.seconds().isEmpty()) {
            xml.writeAttribute("time", test.seconds());
        }
        if (test.status() != TestCase.Status.PASSED) {
            xml.writeEmptyElement(test.status() == TestCase.Status.FAILED ? "failure" : "skipped");
            xml.writeAttribute("message", test.message());
        }
        xml.writeStartElement("system-out");
        xml.writeCharacters(test.output());
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String count(List<TestCase> tests, TestCase.Status status) {
        return String.valueOf(
                tests.stream().filter(test -> test.status() == status).count());
    }
}
