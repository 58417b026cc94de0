package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import java.io.IOException;
import java.util.Optional;

/** What one toolchain, on one machine, asks of a host compiler, and how it is told of one. */
public interface HostCompilerRules {
    /** Names the C++ compiler that an enclosing toolchain was given, to tell that from one that the build chose. */
    String CHOSEN_CXX = "GPU_CI_HOST_CXX";

    /** Names it too if it is the agent's own and nobody asked for it, so that a container can do without it. */
    String UNASKED_CXX = "GPU_CI_UNASKED_CXX";

    /** What was added to each of them, so that an inner toolchain can take it out again. */
    String ADDED_HIP_FLAGS = "GPU_CI_HIP_HOST_FLAGS";

    /**
     * @param reason follows "because"
     * @param newestGcc the last major release that would do
     */
    record Objection(String reason, int newestGcc) {}

    /** Why the machine's default will not do. Empty also where the build has made a choice of its own. */
    Optional<Objection> toDefault() throws InterruptedException;

    /** Whether none of the agent's own compilers will do, because of the C library that they share. */
    default boolean refusesAgentsHeaders() {
        return false;
    }

    /** Sets the variables that make the toolchain's own compiler use another for host code. */
    void direct(ChosenCompiler compiler, EnvironmentBuilder variables) throws IOException, InterruptedException;
}
