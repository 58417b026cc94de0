package io.jenkins.plugins.gpuci.engine.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Reads UTF-8, replacing the bytes and control characters that tests print and XML forbids. */
final class XmlCharacters extends InputStreamReader {
    private static final char REPLACEMENT = '\uFFFD';
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private boolean begun;

    XmlCharacters(InputStream bytes) {
        super(bytes, StandardCharsets.UTF_8);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (!begun && count > 0 && buffer[offset] == BYTE_ORDER_MARK) {
            System.arraycopy(buffer, offset + 1, buffer, offset, --count);
        }
        begun = true;
        for (int i = offset; i < offset + count; i++) {
            char each = buffer[i];
            if (each > REPLACEMENT || (each < ' ' && each != '\n' && each != '\r' && each != '\t')) {
                buffer[i] = REPLACEMENT;
            }
        }
        return count;
    }
}
