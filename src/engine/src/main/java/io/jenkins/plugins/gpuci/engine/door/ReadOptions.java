package io.jenkins.plugins.gpuci.engine.door;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.operation.Operation;
import io.jenkins.plugins.gpuci.engine.options.Options;
import java.util.Map;

/** Checks and converts what a step was called with, by the declarations that {@code checkOptions} takes. */
public record ReadOptions(String step, Map<?, ?> declarations, Object options) implements Operation.Anywhere {
    @Override
    public Map<String, Object> perform() throws GpuCiException {
        return Options.declared(step, declarations).read(options);
    }
}
