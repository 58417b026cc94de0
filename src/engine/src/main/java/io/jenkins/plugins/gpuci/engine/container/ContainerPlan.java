package io.jenkins.plugins.gpuci.engine.container;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How to start a container that has a build's cards and toolchains.
 *
 * @param arguments for {@code docker run}, quoted for Docker Pipeline
 * @param variables the build's variables that must differ inside
 */
public record ContainerPlan(String arguments, Map<String, String> variables) {
    private static final String AMD_OVERRIDE = "HSA_OVERRIDE_GFX_VERSION";

    /**
     * @param imageVariables one {@code NAME=value} a line
     * @param ownArguments the Jenkinsfile's, which come last
     */
    public static ContainerPlan of(
            ContainerEngine engine, Map<String, String> build, String imageVariables, String ownArguments) {
        OwnArguments own = new OwnArguments(ownArguments);
        LeasedDevices cards = LeasedDevices.in(build);
        MountedToolchains toolchains = new MountedToolchains(build, byName(imageVariables));

        List<String> flags = new ArrayList<>(cards.flags(engine, own));
        flags.addAll(toolchains.flags());
        // Docker Pipeline drops the agent's own variables, and the code was built for the target that this one names.
        if (build.containsKey(AMD_OVERRIDE)) {
            flags.addAll(List.of("--env", AMD_OVERRIDE + "=" + build.get(AMD_OVERRIDE)));
        }
        // Docker Pipeline runs as the agent's user, whose number must still be the workspace's owner inside.
        if (engine.rootlessPodman() && !own.chooseTheUser()) {
            flags.addAll(List.of("--userns", "keep-id"));
        }
        // Relabelling cannot serve: device files, an administrator's toolkit and a shared store are not ours to change.
        if (engine.selinux() && !(cards.isEmpty() && toolchains.isEmpty()) && !own.chooseTheSelinuxLabel()) {
            flags.addAll(List.of("--security-opt", "label=disable"));
        }

        Map<String, String> variables = toolchains.searchPaths();
        variables.putAll(UnaskedCompiler.withdrawal(build));
        // ROCm numbers only the cards that the container was given, so the host's numbers would miss them.
        if (cards.areAmd()) {
            variables.put("ROCR_VISIBLE_DEVICES", build.getOrDefault("HIP_VISIBLE_DEVICES", ""));
        }
        String ours = flags.stream().map(ContainerPlan::quoted).collect(Collectors.joining(" "));
        return new ContainerPlan((ours + " " + ownArguments).strip(), variables);
    }

    private static Map<String, String> byName(String lines) {
        Map<String, String> variables = new TreeMap<>();
        lines.lines()
                .map(line -> line.split("=", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> variables.put(parts[0], parts[1]));
        return variables;
    }

    /** Jenkins, not a shell, splits the arguments, and then expands variables in them. */
    private static String quoted(String word) {
        return word.matches("[\\w=:,./-]+")
                ? word
                : '"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("$", "$$") + '"';
    }
}
