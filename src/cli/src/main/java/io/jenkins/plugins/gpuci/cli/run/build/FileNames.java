package io.jenkins.plugins.gpuci.cli.run.build;

/** Names for the files and folders of a run. */
final class FileNames {
    private static final int LONGEST = 48;

    private FileNames() {}

    /** As Jenkins numbers workspaces. */
    static String numbered(String name, int number) {
        return number == 1 ? name : name + "@" + number;
    }

    /** Recognisable, and safe on any system. Two texts may give one name. */
    static String resembling(String text) {
        String safe = text.replaceAll("[^\\w.+-]+|^\\.", "_");
        return safe.substring(0, Math.min(safe.length(), LONGEST));
    }
}
