package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;

/** Whether a call of {@code cmakeProject} is to cache its compilers. */
public record WantsCache(ProjectOptions options) implements Operation.Anywhere {
    @Override
    public Boolean perform() {
        return options.ccache();
    }
}
