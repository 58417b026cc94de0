package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads a report's text, replacing the bytes and control characters that tests print and XML forbids. */
final class XmlCharacters extends InputStreamReader {
    private static final char REPLACEMENT = '\uFFFD';
    private static final int UTF_8_MARK = 0xEF;
    private static final int UTF_16_MARK = 0xFE;

    private XmlCharacters(InputStream bytes, Charset charset) {
        super(bytes, charset);
    }

    /** UTF-8, unless a byte-order mark says otherwise. */
    static Reader of(InputStream file) throws IOException {
        InputStream bytes = new BufferedInputStream(file);
        bytes.mark(1);
        int first = bytes.read();
        bytes.reset();
        if (first == UTF_8_MARK) {
            bytes.skipNBytes(3);
        }
        return new XmlCharacters(bytes, first >= UTF_16_MARK ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            char each = buffer[i];
            if (isForbidden(each)) {
                buffer[i] = REPLACEMENT;
            }
        }
        return count;
    }

    /** For text that was not read through this. */
    static String clean(String text) {
        StringBuilder cleaned = new StringBuilder();
        text.codePoints()
                .map(each -> Character.isBmpCodePoint(each)
                                && (isForbidden((char) each) || Character.isSurrogate((char) each))
                        ? REPLACEMENT
                        : each)
                .forEach(cleaned::appendCodePoint);
        return cleaned.toString();
    }

    private static boolean isForbidden(char each) {
        return each > REPLACEMENT || (each < ' ' && each != '\n' && each != '\r' && each != '\t');
    }
}
