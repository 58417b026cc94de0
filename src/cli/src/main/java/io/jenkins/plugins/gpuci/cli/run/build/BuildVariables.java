package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.util.Map;

/** Environment variables, changed by Jenkins's rules: {@code X+ANY} prepends to X, and an empty value removes. */
public record BuildVariables(Os os, Map<String, String> values) {
    public BuildVariables with(Map<String, String> changes) {
        Map<String, String> changed = os.variables(values);
        changes.forEach((name, value) -> {
            int plus = name.indexOf('+');
            if (value.isEmpty()) {
                changed.remove(name);
            } else if (plus > 0) {
                changed.merge(name.substring(0, plus), value, (rest, first) -> first + os.pathSeparator() + rest);
            } else {
                changed.put(name, value);
            }
        });
        return new BuildVariables(os, changed);
    }
}
