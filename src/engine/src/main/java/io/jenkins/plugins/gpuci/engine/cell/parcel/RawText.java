package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Bytes as a string of one character each, so that a file in any encoding survives having a path replaced. */
final class RawText {
    private RawText() {}

    static String of(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    static String of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static byte[] bytes(String raw) {
        return raw.getBytes(ISO_8859_1);
    }

    static String decoded(String raw) {
        return new String(bytes(raw), UTF_8);
    }
}
