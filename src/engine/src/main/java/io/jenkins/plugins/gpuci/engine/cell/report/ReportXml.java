package io.jenkins.plugins.gpuci.engine.cell.report;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An XML report as a stream of elements. However large it is, what is kept of its texts stays small. */
final class ReportXml {

    interface Reading<T> {
        T from(ReportXml xml) throws XMLStreamException;
    }

    private final XMLStreamReader stream;
    private final OutputBudget budget = new OutputBudget();
    private int depth;

    private ReportXml(XMLStreamReader stream) {
        this.stream = stream;
    }

    static <T> T read(Path report, Reading<T> reading) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.cdataChunkSize", OutputBudget.LONGEST_TEXT);
        // No entity can be declared, yet these limits count each &lt; in a test's output.
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/totalEntitySizeLimit", 0);
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/maxGeneralEntitySizeLimit", 0);
        try (InputStream bytes = Files.newInputStream(report)) {
            return reading.from(new ReportXml(factory.createXMLStreamReader(XmlCharacters.of(bytes))));
        } catch (XMLStreamException malformed) {
            throw new GpuCiException(
                    report + " is not a whole XML report: "
                            + malformed.getMessage().replace('\n', ' '),
                    malformed);
        }
    }

    int depth() {
        return depth;
    }

    /** Moves to the next element anywhere inside the one at that depth. False at its end. */
    boolean nextWithin(int outer) throws XMLStreamException {
        while (depth >= outer && stream.hasNext()) {
            if (advance() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    String element() {
        return stream.getLocalName();
    }

    String attribute(String name) {
        return Objects.toString(stream.getAttributeValue(null, name), "");
    }

    /** All of a short text, such as a name. */
    String value() throws XMLStreamException {
        return fill(new Excerpt(OutputBudget.LONGEST_TEXT)).toString();
    }

    /** As much of a test's output as the report can afford. */
    String output() throws XMLStreamException {
        return budget.keep(fill(budget.next()));
    }

    private Excerpt fill(Excerpt excerpt) throws XMLStreamException {
        int outer = depth - 1;
        do {
            int event = advance();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                excerpt.append(stream.getTextCharacters(), stream.getTextStart(), stream.getTextLength());
            }
        } while (depth > outer);
        return excerpt;
    }

    private int advance() throws XMLStreamException {
        int event = stream.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
            depth++;
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
        }
        return event;
    }
}
