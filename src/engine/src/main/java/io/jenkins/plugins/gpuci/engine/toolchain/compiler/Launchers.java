package io.jenkins.plugins.gpuci.engine.toolchain.compiler;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.util.List;

/**
 * Scripts that make conda's compiler behave as one of the agent's own. By itself it sees only the C library that came
 * with it, and so neither MPI nor anything else that the agent has. An agent with no C library to compile against
 * gets just that.
 *
 * @param processor as it is named in a target triple
 * @param cxxHeaders the folder of the C++ library's, below conda's own
 */
record Launchers(HostCompiler compiler, String processor, String cxxHeaders) {
    /** The C library's headers stay conda's, which is how an old CUDA compiles on a new distribution. */
    private static final String GCC =
            """
            #!/bin/sh
            conda="${0%/*}/../conda"
            program="$conda/bin/@PROCESSOR@-conda-linux-gnu-@PROGRAM@"
            [ -e /usr/include/stdio.h ] || exec "$program" "$@"
            export LIBRARY_PATH="${LIBRARY_PATH:+$LIBRARY_PATH:}/usr/lib/@PROCESSOR@-linux-gnu:/usr/lib64"
            exec "$program" --sysroot=/ -isysroot "$conda/@PROCESSOR@-conda-linux-gnu/sysroot" \\
                -idirafter /usr/local/include -idirafter /usr/include/@PROCESSOR@-linux-gnu -idirafter /usr/include "$@"
            """;

    /** Programs need conda's C++ runtime. A linker option would turn a bare {@code -v} into a link. */
    private static final String CLANG =
            """
            #!/bin/sh
            conda="${0%/*}/../conda"
            program="$conda/bin/@PROGRAM@"
            [ "$*" != -v ] || exec "$program" -v
            sysroot=/
            [ -e /usr/include/stdio.h ] || sysroot="$conda/@PROCESSOR@-conda-linux-gnu/sysroot"
            cxx="$conda/@CXX_HEADERS@"
            exec "$program" --sysroot="$sysroot" --gcc-toolchain="$conda" -Qunused-arguments -Wl,-rpath,"$conda/lib" \\
                -stdlib++-isystem "$cxx" -stdlib++-isystem "$cxx/@PROCESSOR@-conda-linux-gnu" -stdlib++-isystem "$cxx/backward" "$@"
            """;

    void addTo(Tree tree) throws IOException {
        for (String program : List.of(compiler.cProgram(), compiler.cxxProgram())) {
            String path = "bin/" + compiler.numbered(program);
            String script = compiler.kind() == Kind.GCC ? GCC : CLANG;
            tree.write(
                    path,
                    script.replace("@PROCESSOR@", processor)
                            .replace("@PROGRAM@", program)
                            .replace("@CXX_HEADERS@", cxxHeaders));
            Folders.makeReadOnly(tree.root().resolve(path), true);
        }
    }
}
