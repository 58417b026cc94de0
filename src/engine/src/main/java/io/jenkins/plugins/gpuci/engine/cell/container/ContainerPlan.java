package io.jenkins.plugins.gpuci.engine.cell.container;

import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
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

    /**
     * @param imageVariables one {@code NAME=value} a line
     * @param ownArguments the Jenkinsfile's, which come last
     */
    public static ContainerPlan of(
            ContainerEngine engine, Map<String, String> build, String imageVariables, String ownArguments) {
        OwnArguments own = new OwnArguments(ownArguments);
        LeaseInEffect lease = new LeaseInEffect(build);
        Map<String, String> image = byName(imageVariables);
        MountedToolchains toolchains = new MountedToolchains(build, image);

        List<String> flags = new ArrayList<>();
        CardVendors.ALL.forEach(vendor -> flags.addAll(vendor.containerFlags(lease, engine.podman())));
        flags.addAll(engine.podman() ? podmanFlags(lease, engine, own) : lease.dockerFlags());
        flags.addAll(toolchains.flags());
        // Under SELinux a container could not use the store's folders, unless its confinement were lifted for them.
        if (!engine.selinux() || !toolchains.isEmpty()) {
            flags.addAll(new MountedCaches(build, image).flags());
        }

        // Docker Pipeline runs as the agent's user, whose number must still be the workspace's owner inside.
        if (engine.rootlessPodman() && !own.chooseTheUser()) {
            flags.addAll(List.of("--userns", "keep-id"));
        }
        // Relabelling cannot serve: device files, an administrator's toolkit and a shared store are not ours to change.
        if (engine.selinux()
                && !(lease.dockerFlags().isEmpty() && toolchains.isEmpty())
                && !own.chooseTheSelinuxLabel()) {
            flags.addAll(List.of("--security-opt", "label=disable"));
        }

        Map<String, String> variables = toolchains.searchPaths();
        variables.putAll(UnaskedCompiler.withdrawal(build));
        CardVendors.ALL.forEach(vendor -> variables.putAll(vendor.containerVariables(lease)));
        String ours = flags.stream().map(ContainerPlan::quoted).collect(Collectors.joining(" "));
        return new ContainerPlan((ours + " " + ownArguments).strip(), variables);
    }

    private static List<String> podmanFlags(LeaseInEffect lease, ContainerEngine engine, OwnArguments own) {
        List<String> flags = new ArrayList<>();
        lease.valuesOf("--device").forEach(file -> flags.addAll(List.of("--device", file)));
        List<String> groups = lease.valuesOf("--group-add").toList();
        if (engine.rootlessPodman() && !groups.isEmpty()) {
            // The host's numbers mean nothing in a user namespace, and Podman takes no other group beside this word.
            groups = own.give("--group-add") ? List.of() : List.of("keep-groups");
        }
        groups.forEach(group -> flags.addAll(List.of("--group-add", group)));
        return flags;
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
