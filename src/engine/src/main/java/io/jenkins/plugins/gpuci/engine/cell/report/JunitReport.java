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
        // CTest and GoogleTest mark a disabled test with this attribute alone.
        boolean disabled = xml.attribute("status").matches("disabled|notrun");
        TestCase.Status status =
                disabled || isSkippedByGoogleTest(xml) ? TestCase.Status.SKIPPED : TestCase.Status.PASSED;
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
            } else if (element.equals("flakyFailure") && status == TestCase.Status.PASSED) {
                status = TestCase.Status.FLAKY;
                message = xml.attribute("message");
            }
        }
        return new TestCase(className, name, seconds, status, message, output);
    }

    /**
     * GoogleTest 1.10 writes no element for a skip. After a skip in a global environment, later ones call the cases
     * completed, and leave their start at the epoch, in local time.
     */
    private static boolean isSkippedByGoogleTest(ReportXml xml) {
        String result = xml.attribute("result");
        return result.equals("skipped")
                || (result.equals("completed") && xml.attribute("timestamp").matches("(1970-01-01|1969-12-31)T.*"));
    }

    /** Replaces the file in one move, with every test's class under the suite's name. */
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
        xml.writeAttribute("name", XmlCharacters.clean(test.name()));
        xml.writeAttribute(
                "classname", test.className().isEmpty() ? suite : suite + "." + XmlCharacters.clean(test.className()));
        if (!test.seconds().isEmpty()) {
            xml.writeAttribute("time", test.seconds());
        }
        String message = XmlCharacters.clean(test.message());
        String output = XmlCharacters.clean(test.output());
        if (test.status() == TestCase.Status.FLAKY) {
            xml.writeStartElement("flakyFailure");
            xml.writeAttribute("message", message);
            writeText(xml, "stackTrace", output);
            xml.writeEndElement();
            // The junit plugin reads that element, but its pages show only this.
            output = "Flaky: this test failed, and passed when it was run again. The failure: " + message + "\n"
                    + output;
        } else if (test.status() != TestCase.Status.PASSED) {
            xml.writeEmptyElement(test.failed() ? "failure" : "skipped");
            xml.writeAttribute("message", message);
        }
        writeText(xml, "system-out", output);
        xml.writeEndElement();
    }

    private static void writeText(XMLStreamWriter xml, String element, String text) throws XMLStreamException {
        xml.writeStartElement(element);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private static String count(List<TestCase> tests, TestCase.Status status) {
        return String.valueOf(
                tests.stream().filter(test -> test.status() == status).count());
    }
}
