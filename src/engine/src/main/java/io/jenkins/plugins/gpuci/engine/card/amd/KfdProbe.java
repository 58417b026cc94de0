package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** AMD cards and partitions on Linux, from the kernel's own topology, so that no ROCm is needed. */
final class KfdProbe {
    static final String KFD = "/dev/kfd";

    private final Host host;
    private final List<String> problems = new ArrayList<>();

    KfdProbe(Host host) {
        this.host = host;
    }

    Detection run() {
        Path topology = host.path("/sys/class/kfd/kfd/topology/nodes");
        if (!Files.isDirectory(topology)) {
            return Detection.NOTHING;
        }
        try {
            List<KfdNode> nodes = nodes(topology);
            List<Card> cards = new ArrayList<>();
            List<KfdNode> gpus = nodes.stream().filter(KfdNode::isAmdGpu).toList();
            // ROCm numbers only what it can open: the cards for its mask, and with the processors for its overrides.
            List<KfdNode> open = nodes.stream()
                    .filter(node -> !node.isAmdGpu() || fault(node) == null)
                    .toList();
            List<KfdNode> openGpus = open.stream().filter(KfdNode::isAmdGpu).toList();
            for (KfdNode node : gpus) {
                Card card = card(node, gpus, openGpus.indexOf(node), open.indexOf(node));
                cards.add(AmdTargets.markIfDisplayChip(card, node.arch()));
            }
            if (cards.stream().anyMatch(card -> card.arch() == null)) {
                problems.add("This kernel does not report gfx targets, so AMD cards have no gfx label; update amdgpu");
            }
            if (cards.stream().anyMatch(card -> card.memoryMiB() == null)) {
                problems.add("The kernel shows no memory banks for an AMD card, so it has no vram- labels;"
                        + " update amdgpu, or let a container read all of /sys/class/kfd");
            }
            return new Detection(cards, problems);
        } catch (IOException e) {
            return Detection.failed("The KFD topology cannot be read: " + e.getMessage());
        }
    }

    private List<KfdNode> nodes(Path topology) throws IOException {
        Map<Integer, KfdNode> nodes = new TreeMap<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(topology, "{[0-9],[0-9][0-9],[0-9][0-9][0-9]}")) {
            for (Path folder : folders) {
                try {
                    nodes.put(Integer.valueOf(folder.toFile().getName()), KfdNode.read(folder));
                } catch (IOException e) {
                    // The kernel answers EPERM for the cards that a container was not given.
                    if (!String.valueOf(e.getMessage()).contains("Operation not permitted")) {
                        problems.add("The KFD node " + folder + " cannot be read: " + e.getMessage());
                    }
                }
            }
        }
        return List.copyOf(nodes.values());
    }

    private Card card(KfdNode node, List<KfdNode> all, int index, int number) throws IOException {
        String uuid = node.uuid();
        boolean uuidIsUnique = uuid != null
                && all.stream().filter(other -> uuid.equals(other.uuid())).count() == 1;
        // Partition 0 keeps the plain id, so that an agent that sees no other partition names it the same.
        String id = (uuid != null ? uuid : SlotIdentity.of(host, node.busId()))
                + (node.partition() == 0 ? "" : "-" + node.partition());
        String fault = fault(node);
        List<String> files = deviceFiles(node);
        Access access = fault != null
                ? Access.by(null)
                : new Access(uuidIsUnique ? uuid : Integer.toString(index), files, groups(files));
        String driver =
                SystemFiles.firstLine(host.path("/sys/module/amdgpu/version")).orElse(null);
        String model = node.model(host).orElse(null);
        String arch = node.arch();
        try {
            arch = AmdTargets.override(host, number).orElse(arch);
        } catch (GpuCiException e) {
            fault = e.getMessage();
        }
        return new Card(Vendor.AMD, id, model, arch, memoryMiB(node, all), driver, null, node.busId(), access, fault);
    }

    /** Without memory banks, amdgpu's own figure serves for a card that is not partitioned. */
    private Integer memoryMiB(KfdNode node, List<KfdNode> all) throws IOException {
        boolean whole = all.stream().noneMatch(other -> other.busId().equals(node.busId()) && other.partition() != 0);
        return Optional.ofNullable(node.memoryMiB())
                .or(() -> AmdCounters.mebibytes(node.device(host).resolve("mem_info_vram_total"))
                        .filter(total -> whole && total > 0))
                .orElse(null);
    }

    private static List<String> deviceFiles(KfdNode node) {
        return List.of(KFD, "/dev/dri/" + node.renderName());
    }

    private String fault(KfdNode node) {
        for (String file : deviceFiles(node)) {
            Path path = host.path(file);
            if (!Files.exists(path)) {
                return file + " is missing; in a container, pass it with --device";
            }
            if (!Files.isReadable(path) || !Files.isWritable(path)) {
                return "No permission to open " + file + "; add the agent's user to the group that owns it";
            }
        }
        return null;
    }

    private List<Integer> groups(List<String> files) throws IOException {
        Set<Integer> groups = new TreeSet<>();
        for (String file : files) {
            groups.add((Integer) Files.getAttribute(host.path(file), "unix:gid"));
        }
        return List.copyOf(groups);
    }
}
