package io.jenkins.plugins.gpuci.engine.cell.door;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import java.util.Map;

/** Checks and converts what a step was called with, by the declarations that {@code checkOptions} takes. */
public record ReadOptions(String step, Map<?, ?> declarations, Object options) implements Operation.Anywhere {
    @Override
    public Map<String, Object> perform() throws GpuCiException {
        return Options.declared(step, declarations).read(options);
    }
}
