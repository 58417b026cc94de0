package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes packages that were built for {@code /usr} work from any folder, in AMD's layout.
 *
 * @param triplet the name of the libraries' folder below {@code lib}
 */
record DistroLayout(Tree tree, String triplet) {
    /** To be raised with each change here that agents should get for the packages they have already. */
    static final int REVISION = 2;

    private static final Pattern SET_TO_USR = Pattern.compile("\\bset\\((\\w+) \"?/usr(/[^\"\\s)]*)?\"?\\)");

    void arrange() throws IOException {
        String libraries = "lib/" + triplet;
        // Folders too: rocBLAS and rocFFT look for theirs beside the name that they were loaded by.
        tree.linkEach("lib", libraries, "(?!cmake$).*");
        for (Path llvm :
                PreinstalledFinder.named(tree.root().resolve("lib"), "llvm-").toList()) {
            linkCompiler(Folders.name(llvm));
        }
        tree.linkIfThere("amdgcn", libraries + "/amdgcn");
        // Without it, clang assumes HIP 3.5.
        tree.linkIfThere("bin/.hipVersion", "share/hip/version");
        for (Path project : Folders.list(tree.root().resolve(libraries + "/cmake"))) {
            for (Path file : Folders.list(project)) {
                String path = "cmake/" + Folders.name(project) + "/" + Folders.name(file);
                if (path.endsWith(".cmake")) {
                    relocate(libraries + "/" + path);
                }
                if (path.matches("(?i).*config(-?version)?\\.cmake")) {
                    forward(path);
                }
            }
        }
    }

    private void linkCompiler(String llvm) {
        String folder = "lib/" + llvm;
        if (!tree.has(folder + "/bin/clang")) {
            return;
        }
        tree.link("llvm", folder);
        // hipcc and hipconfig look in HIP_CLANG_PATH for the names that /usr/bin has, such as clang++-17.
        tree.linkEach(folder + "/bin", "bin", ".*" + Pattern.quote(llvm.substring("llvm".length())));
        // Newer releases keep the device libraries with clang's own files.
        for (Path resources : Folders.list(tree.root().resolve(folder + "/lib/clang"))) {
            tree.linkIfThere("amdgcn", folder + "/lib/clang/" + Folders.name(resources) + "/amdgcn");
        }
    }

    /** A variable that a project's CMake file sets to a place in /usr is set to that place in the tree instead. */
    private void relocate(String path) throws IOException {
        Matcher setting = SET_TO_USR.matcher(Files.readString(tree.root().resolve(path)));
        if (setting.find()) {
            tree.write(
                    path,
                    setting.replaceAll(
                            "get_filename_component($1 \"\\${CMAKE_CURRENT_LIST_DIR}/../../../..$2\" ABSOLUTE)"));
        }
    }

    /** CMake before 3.28 finds HIP in lib/cmake only. Links will not do: each file finds its prefix from its path. */
    private void forward(String path) throws IOException {
        tree.write("lib/" + path, "include(\"${CMAKE_CURRENT_LIST_DIR}/../../" + triplet + "/" + path + "\")\n");
    }
}
