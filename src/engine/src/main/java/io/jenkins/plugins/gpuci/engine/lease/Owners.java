package io.jenkins.plugins.gpuci.engine.lease;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An owner is a job's full name, then {@code #} and a number once its build has started. */
public final class Owners {
    private Owners() {}

    public static String job(String owner) {
        int hash = owner.lastIndexOf('#');
        return hash < 0 ? owner : owner.substring(0, hash);
    }

    public static Optional<String> buildNumber(String owner) {
        int hash = owner.lastIndexOf('#');
        return hash < 0 ? Optional.empty() : Optional.of(owner.substring(hash + 1));
    }

    /** Its top-level job or folder. */
    public static String project(String owner) {
        return paths(owner).get(0);
    }

    /** The folders around it from the outermost, and then its job. */
    public static List<String> paths(String owner) {
        String job = job(owner);
        List<String> paths = new ArrayList<>();
        for (int slash = job.indexOf('/'); slash >= 0; slash = job.indexOf('/', slash + 1)) {
            paths.add(job.substring(0, slash));
        }
        paths.add(job);
        return paths;
    }

    /** An owner or a path, after an item has moved. One that is not within that item stays as it is. */
    public static String moved(String owner, String from, String to) {
        return paths(owner).contains(from) ? to + owner.substring(from.length()) : owner;
    }
}
