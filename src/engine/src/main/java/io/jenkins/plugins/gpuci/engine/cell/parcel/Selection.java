package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses what tests may need: everything but history, and what only a compiler or a linker reads. */
final class Selection {
    private static final Set<String> NEVER = Set.of(".git", ".hg", ".svn", ".ccache");
    private static final Set<String> NINJA = Set.of("build.ninja", ".ninja_deps", ".ninja_log");
    private static final Pattern CMAKE_SCRATCH =
            Pattern.compile("(.*/)?CMakeFiles/(.*/)?([^/]+\\.dir|CompilerId\\w+)/.*");

    /** Compiled as objects, and read as tests run. */
    private static final Pattern RUN_TIME_OBJECT = Pattern.compile(".*\\.(ptx|cubin|fatbin|optixir|hsaco|gcno)");

    private static final Pattern BUILDING_TEST = Pattern.compile("\\s\"?--(build|install|build-and-test)[\"\\s]");

    private final Path workspace;
    private final List<Path> chosen = new ArrayList<>();

    private Selection(Path workspace) {
        this.workspace = workspace;
    }

    /**
     * Files, links and folders, each folder before what it holds.
     *
     * @param whole whether to take the compiler's files too
     */
    static List<Path> in(Path workspace, boolean whole) throws IOException {
        Selection selection = new Selection(workspace);
        selection.visit(workspace, whole);
        return selection.chosen;
    }

    /** Whether it is CTest's list of tests, and one of them runs the build tool. */
    static boolean hasBuildingTest(Path file) throws IOException {
        return Folders.name(file).equals("CTestTestfile.cmake")
                && BUILDING_TEST.matcher(RawText.of(Files.readAllBytes(file))).find();
    }

    private void visit(Path folder, boolean whole) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.filter(entry -> !NEVER.contains(Folders.name(entry)))
                    .sorted()
                    .toList();
        }
        for (Path entry : entries) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                chosen.add(entry);
                visit(entry, whole || holdsInstalledLibraries(entry));
            } else if (Files.isSymbolicLink(entry) || (Files.isRegularFile(entry) && (whole || !isByProduct(entry)))) {
                chosen.add(entry);
            }
        }
    }

    /** An installed package is of no use in part: CMake checks that its archives exist, and Python's link as they run. */
    private static boolean holdsInstalledLibraries(Path folder) {
        return Folders.name(folder).matches("[Ll]ib(64)?")
                && Stream.of("include", "pyvenv.cfg")
                        .map(folder::resolveSibling)
                        .anyMatch(Files::exists)
                && !Files.exists(folder.resolveSibling("cmake_install.cmake"));
    }

    /** A name alone does not tell: a mesh is an {@code .obj}, and D's sources end in {@code .d}. */
    private boolean isByProduct(Path file) throws IOException {
        String name = Folders.name(file);
        if (CMAKE_SCRATCH.matcher(EntryNames.of(workspace, file)).matches()) {
            return !RUN_TIME_OBJECT.matcher(name).matches();
        }
        String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        return switch (name.substring(stem.length())) {
            case ".o" -> Elf.begins(Inspection.startOf(file));
            case ".a", ".lib", ".rlib" -> Inspection.startOf(file).matches("(?s)!<(arch|thin)>\n.*");
            case ".d" -> stem.endsWith(".o") || Files.exists(file.resolveSibling(stem + ".o"));
            default -> NINJA.contains(name) && Files.exists(file.resolveSibling("CMakeCache.txt"));
        };
    }
}
