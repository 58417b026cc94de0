package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The host compiler that a toolchain was given.
 *
 * @param source {@link Source#SYSTEM} for the agent's own
 * @param cc the path of the C compiler
 * @param cxx the path of the C++ compiler
 * @param reason why it was taken although none was named, to follow "because"
 */
public record ChosenCompiler(
        HostCompiler compiler,
        String version,
        Source source,
        String cc,
        String cxx,
        List<Archive> archives,
        @CheckForNull String reason)
        implements Serializable {
    public ChosenCompiler {
        archives = new ArrayList<>(archives);
    }

    /** The C compiler as a variable holds it. */
    public String ccCommand() {
        return command(cc);
    }

    /** The C++ compiler as a variable holds it. */
    public String cxxCommand() {
        return command(cxx);
    }

    /** Make and nvcc would split a path at a space, so such a program is left for them to find on {@code PATH}. */
    private static String command(String path) {
        return path.contains(" ") ? path.substring(path.lastIndexOf('/') + 1) : path;
    }

    public ChosenCompiler because(String objection) {
        return new ChosenCompiler(compiler, version, source, cc, cxx, archives, objection);
    }

    @Override
    public String toString() {
        return compiler.kind().displayName() + " " + version + " from " + source.id();
    }
}
