package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads an option that takes one value for all toolchains, or a map such as {@code [cuda: ..., rocm: ...]}. */
final class PerToolchain {
    private static final String ROCM = "rocm";
    private static final List<String> TOOLCHAINS = List.of("cuda", ROCM);

    private PerToolchain() {}

    static Map<String, Object> read(String step, Declaration option, Object given) throws GpuCiException {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String toolchain : TOOLCHAINS) {
            values.put(toolchain, option.readOne(step, shareOf(toolchain, step, option, given)));
        }
        return values;
    }

    static Object shareOf(String toolchain, String step, Declaration option, Object given) throws GpuCiException {
        if (given instanceof Map<?, ?> map) {
            Map<String, Object> byName = Options.byName(map);
            if (option.is(Shape.DEFINITIONS)) {
                return merged(toolchain, byName);
            }
            Options.requireKnown(step + "'s " + option.name(), byName.keySet(), TOOLCHAINS);
            return byName.get(toolchain);
        }
        if (given != null && option.is(Shape.ARCHITECTURES)) {
            return Targets.parse(Values.names(option.readOne(step, given))).stream()
                    .filter(target -> target instanceof AmdTarget == toolchain.equals(ROCM))
                    .toList();
        }
        return given;
    }

    /** The variables of all toolchains, and then this one's own. Own ones that are no map are left to be refused. */
    private static Object merged(String toolchain, Map<String, Object> definitions) {
        Object own = definitions.get(toolchain);
        definitions.keySet().removeAll(TOOLCHAINS);
        if (own instanceof Map<?, ?> map) {
            definitions.putAll(Options.byName(map));
        } else if (own != null && !Shape.MAP.takesAsUnset(own) && !List.of().equals(own)) {
            return own;
        }
        return definitions;
    }
}
