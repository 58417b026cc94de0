package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Looks among a program's own strings for a path into the workspace, which nothing can change once it is compiled. */
record CompiledPaths(Origin workspace) {
    /** What {@code __FILE__} gives, in every assertion. */
    private static final Pattern SOURCE = Pattern.compile(
            "(?i).*\\.(c|cc|cpp|cxx|c\\+\\+|cu|cuh|hip|h|hh|hpp|hxx|inl|inc|ipp|tpp|tcc|txx|f|f90|rs|pyx)");

    private static final int CHUNK_BYTES = 1 << 20;
    private static final int LONGEST_PATH = 4096;

    /** The first that names something which exists, and is no source file. */
    Optional<String> firstIn(Elf program) throws IOException {
        for (Elf.ElfSection section : program.constants()) {
            for (long done = 0; done < section.size(); done += CHUNK_BYTES) {
                int length = (int) Math.min(CHUNK_BYTES + LONGEST_PATH, section.size() - done);
                String chunk =
                        RawText.of(program.read(section.offset() + done, length).array());
                Optional<String> found = firstIn(chunk);
                if (found.isPresent()) {
                    return found;
                }
                if (chunk.length() < length) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> firstIn(String chunk) {
        List<String> roots = workspace.distinctive().map(RawText::of).toList();
        for (String root : roots) {
            for (int at = chunk.indexOf(root); at >= 0; at = chunk.indexOf(root, at + 1)) {
                int end = chunk.indexOf('\0', at);
                // One in the middle of a string is part of a message, or of a record of the compiler's flags.
                if (end > 0 && (at == 0 || !isPrintable(chunk.charAt(at - 1)))) {
                    String rest = chunk.substring(at + root.length(), end);
                    String path = RawText.decoded(root + rest);
                    if ((rest.isEmpty() || rest.startsWith("/"))
                            && !SOURCE.matcher(path).matches()
                            && new File(path).exists()) {
                        return Optional.of(path);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isPrintable(char character) {
        return character >= ' ' && character <= '~';
    }
}
