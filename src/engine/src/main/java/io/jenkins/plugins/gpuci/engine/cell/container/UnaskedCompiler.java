package io.jenkins.plugins.gpuci.engine.cell.container;

import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One of the agent's compilers that was taken because the agent's default would not do. An image has its own default. */
public final class UnaskedCompiler {
    private UnaskedCompiler() {}

    /** The changes that take it out of a build's variables again. An empty value removes one. */
    public static Map<String, String> withdrawal(Map<String, String> build) {
        Map<String, String> changes = new TreeMap<>();
        String cxx = build.get(HostCompilerRules.UNASKED_CXX);
        if (cxx == null || !cxx.equals(build.get(HostCompilerRules.CHOSEN_CXX))) {
            return changes;
        }
        List<String> flags = List.of("-ccbin=" + cxx, build.getOrDefault(HostCompilerRules.ADDED_HIP_FLAGS, ""));
        build.forEach((name, value) -> {
            String rest = value.equals(cxx) ? "" : flags.stream().reduce(value, (text, ours) -> text.replace(ours, ""));
            if (!rest.equals(value)) {
                changes.put(name, rest.strip());
            }
        });
        if (changes.containsKey("CXX")) {
            changes.put("CC", "");
        }
        return changes;
    }
}
