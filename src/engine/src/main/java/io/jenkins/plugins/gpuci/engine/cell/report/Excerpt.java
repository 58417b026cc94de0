package io.jenkins.plugins.gpuci.engine.cell.report;

/** The start and the end of a text that arrives in pieces, within a limit. */
final class Excerpt {
    private static final int ROOM_FOR_NOTE = 64;

    private final int limit;
    private final StringBuilder head = new StringBuilder();
    private final StringBuilder tail = new StringBuilder();
    private long length;

    Excerpt(int limit) {
        this.limit = limit;
    }

    void append(String text) {
        append(text.toCharArray(), 0, text.length());
    }

    void append(char[] text, int start, int count) {
        length += count;
        int first = Math.min(count, limit / 2 - head.length());
        head.append(text, start, first);
        tail.append(text, start + first, count - first);
        if (tail.length() > 2 * limit) {
            tail.delete(0, tail.length() - limit);
        }
    }

    @Override
    public String toString() {
        if (length <= limit) {
            return head.toString() + tail;
        }
        // Half of a surrogate pair is not XML.
        String start =
                head.substring(0, head.length() - (Character.isHighSurrogate(head.charAt(head.length() - 1)) ? 1 : 0));
        int from = tail.length() - (limit / 2 - ROOM_FOR_NOTE);
        String end = tail.substring(Character.isLowSurrogate(tail.charAt(from)) ? from + 1 : from);
        return start + "\n[" + (length - start.length() - end.length()) + " characters left out]\n" + end;
    }
}
