package io.jenkins.plugins.gpuci.cli.support;

/** Names for the files and folders of a run. */
public final class FileNames {
    private static final int LONGEST = 48;

    private FileNames() {}

    /** As Jenkins numbers workspaces. */
    public static String numbered(String name, int number) {
        return number == 1 ? name : name + "@" + number;
    }

    /** Recognisable, and safe on any system. Two texts may give one name. */
    public static String resembling(String text) {
        String safe = text.replaceAll("[^\\w.+-]+|^\\.", "_");
        return safe.substring(0, Math.min(safe.length(), LONGEST));
    }
}
