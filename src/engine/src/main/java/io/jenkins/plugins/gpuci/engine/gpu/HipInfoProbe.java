package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** AMD cards on Windows, through {@code hipInfo}. */
final class HipInfoProbe {
    private static final Pattern DEVICE = Pattern.compile("(?m)^device#\\s+(\\d{1,3})\\s*$");

    private final Host host;
    private final VendorTools tools;

    HipInfoProbe(Host host, VendorTools tools) {
        this.host = host;
        this.tools = tools;
    }

    Detection run() throws InterruptedException {
        // The SDK's installer sets HIP_PATH and leaves PATH alone.
        Optional<Path> program = host.which("hipInfo").or(() -> host.variable("HIP_PATH")
                .map(sdk -> new File(sdk, "bin/hipInfo.exe"))
                .filter(File::isFile)
                .map(File::toPath));
        if (program.isEmpty()) {
            return Detection.NOTHING;
        }
        try {
            return parse(tools.run(program.get()));
        } catch (IOException e) {
            return Detection.failed("hipInfo: " + e.getMessage());
        }
    }

    private Detection parse(Command.Result result) {
        List<String> numbers = DEVICE.matcher(result.output())
                .results()
                .map(match -> match.group(1))
                .toList();
        if (numbers.isEmpty()) {
            return Detection.failed("hipInfo listed no card (status " + result.status() + "): " + result.output());
        }
        String[] sections = DEVICE.split(result.output(), -1);
        return IntStream.range(0, numbers.size())
                .mapToObj(i -> card(numbers.get(i), sections[i + 1]))
                .reduce(Detection.NOTHING, Detection::plus);
    }

    private Detection card(String number, String section) {
        Optional<String> bus = field(section, "pciBusID", "\\d{1,3}");
        Optional<String> name = field(section, "Name", "\\S.*");
        if (bus.isEmpty() || name.isEmpty()) {
            return Detection.failed("hipInfo gave no name or PCI bus for device " + number);
        }
        String busId = String.format(Locale.ROOT, "0000:%02x:00.0", Integer.parseInt(bus.get()));
        Card card = new Card(
                Vendor.AMD,
                SlotIdentity.of(host, busId),
                name.get(),
                field(section, "gcnArchName", "gfx\\p{XDigit}+").orElse(null),
                field(section, "totalGlobalMem", "\\d{1,4}\\.\\d+(?= GB)")
                        .map(gigabytes -> (int) Math.round(Double.parseDouble(gigabytes) * 1024))
                        .orElse(null),
                null,
                null,
                busId,
                Access.by(number),
                null);
        return new Detection(List.of(card), List.of());
    }

    private static Optional<String> field(String section, String name, String value) {
        Matcher match =
                Pattern.compile("(?m)^" + name + ":[ \\t]*(" + value + ")").matcher(section);
        return match.find() ? Optional.of(match.group(1).strip()) : Optional.empty();
    }
}
