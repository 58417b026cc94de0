package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** A text's lines. Of a long one it gives the start and the end, since a test may print gigabytes with no line break. */
final class ShortLines implements Iterator<String> {
    private static final int LONGEST_LINE = 4000;

    private final Reader text;
    private final char[] buffer = new char[8192];
    private int position;
    private int filled;

    ShortLines(Reader text) {
        this.text = text;
    }

    @Override
    public boolean hasNext() {
        if (position == filled) {
            position = 0;
            try {
                filled = Math.max(0, text.read(buffer));
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
        }
        return position < filled;
    }

    @Override
    public String next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Excerpt line = new Excerpt(LONGEST_LINE);
        for (boolean ended = false; !ended && hasNext(); ) {
            int start = position;
            while (position < filled && buffer[position] != '\n') {
                position++;
            }
            line.append(buffer, start, position - start);
            ended = position < filled;
            position += ended ? 1 : 0;
        }
        return line.toString().replace("\r", "");
    }
}
