package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One stanza of an apt index or of dpkg's status file, with field names in lower case. */
record DebianPackage(Map<String, String> fields) {
    private static final Pattern NAME = Pattern.compile("\\s*([A-Za-z0-9][\\w.+-]*)");

    String name() {
        return field("package");
    }

    /** Empty where it is absent. */
    String field(String name) {
        return fields.getOrDefault(name, "");
    }

    /** Each requirement as its alternatives. Versions are dropped: an index of one release has one of each package. */
    List<List<String>> depends() {
        return Arrays.stream((field("pre-depends") + "," + field("depends")).split(","))
                .map(requirement -> names(requirement.split("\\|")))
                .filter(alternatives -> !alternatives.isEmpty())
                .toList();
    }

    List<String> recommends() {
        return names(field("recommends").split("[,|]"));
    }

    List<String> provides() {
        return names(field("provides").split(","));
    }

    /** Its file in the repository at an address. */
    Archive archive(String base) throws Unavailable {
        String path = field("filename").replaceFirst("^\\./", "");
        String sha256 = field("sha256").toLowerCase(Locale.ROOT);
        if (!ReleaseListing.isPlainPath(path)
                || !Sha256.isWellFormed(sha256)
                || !field("size").matches("\\d{1,15}")) {
            throw new Unavailable(
                    "the index of " + base + " gives no usable file name, size and checksum for " + name());
        }
        return Archive.at(base + path, Long.valueOf(field("size")), sha256);
    }

    private static List<String> names(String[] relations) {
        return Arrays.stream(relations)
                .map(NAME::matcher)
                .filter(Matcher::lookingAt)
                .map(name -> name.group(1))
                .toList();
    }
}
