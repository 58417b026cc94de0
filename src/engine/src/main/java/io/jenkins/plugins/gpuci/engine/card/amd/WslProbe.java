package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** AMD cards under WSL, which has no KFD, through {@code rocminfo}. */
record WslProbe(Host host, VendorTools tools) {
    static final String DEVICE = "/dev/dxg";

    private static final Pattern AGENT = Pattern.compile("(?m)^Agent \\d+\\s*$");

    /** @param besideAnother every WSL has the device, so it is no sign of an AMD card where there is another reason */
    Detection run(boolean besideAnother) throws InterruptedException {
        Optional<Path> program = host.which("rocminfo")
                .or(() -> Optional.of(host.path("/opt/rocm/bin/rocminfo")).filter(Files::isExecutable));
        if (program.isEmpty()) {
            return besideAnother
                    ? Detection.NOTHING
                    : Detection.failed("Under WSL only rocminfo can find an AMD card. Install AMD's ROCm for WSL,"
                            + " or turn GPU detection off for a node that has no card");
        }
        try {
            return parse(tools.run(program.get()));
        } catch (IOException e) {
            return Detection.failed("rocminfo: " + e.getMessage());
        }
    }

    private Detection parse(Command.Completed result) {
        List<Card> cards = new ArrayList<>();
        for (String text : AGENT.split(result.output())) {
            DeviceSection agent = new DeviceSection(text);
            if (agent.field("Device Type", "GPU").isPresent()) {
                cards.add(card(agent, cards.size()));
            }
        }
        return cards.isEmpty()
                ? Detection.failed("rocminfo listed no card (status " + result.status()
                        + "); install AMD's driver for WSL on Windows. It said: " + result.output())
                : new Detection(cards, List.of());
    }

    private Card card(DeviceSection agent, int index) {
        // As the runtime names it, and so with any override applied.
        String arch = agent.field("Name", "gfx\\p{XDigit}+").orElse(null);
        String busId = agent.field("BDFID", "[1-9]\\d{0,4}")
                .map(Integer::valueOf)
                .map(place -> String.format(Locale.ROOT, "0000:%02x:%02x.0", place >> 8, place >> 3 & 0x1f))
                .orElse(null);
        Card card = new Card(
                Vendor.AMD,
                SlotIdentity.of(host, busId != null ? busId : Integer.toString(index)),
                agent.field("Marketing Name", "\\S.*").orElse(null),
                arch,
                agent.field("Size", "\\d{1,10}(?=\\(0x\\p{XDigit}+\\) KB)")
                        .map(kibibytes -> (int) (Long.parseLong(kibibytes) >> 10))
                        .orElse(null),
                null,
                null,
                busId,
                new Access(Integer.toString(index), List.of(DEVICE), List.of()),
                null);
        return AmdTargets.markIfDisplayChip(card, arch);
    }
}
