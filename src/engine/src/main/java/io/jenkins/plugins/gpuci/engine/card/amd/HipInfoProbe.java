package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.WindowsRegistry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** AMD cards on Windows, through {@code hipInfo}. */
record HipInfoProbe(Host host, VendorTools tools) {
    private static final Pattern DEVICE = Pattern.compile("(?m)^device#\\s+(\\d{1,3})\\s*$");

    Detection run() throws InterruptedException {
        Optional<Path> program = locate();
        try {
            return program.isPresent() ? parse(tools.run(program.get())) : withoutSdk();
        } catch (IOException e) {
            return Detection.failed("hipInfo: " + e.getMessage());
        }
    }

    /** The SDK's installer leaves PATH alone, and an agent that is already running does not get its HIP_PATH. */
    private Optional<Path> locate() {
        Stream<File> installed =
                host.variable("ProgramFiles").map(folder -> new File(folder, "AMD/ROCm").listFiles()).stream()
                        .flatMap(Arrays::stream)
                        .sorted(Comparator.reverseOrder());
        return host.which("hipInfo")
                .or(() -> Stream.concat(host.variable("HIP_PATH").map(File::new).stream(), installed)
                        .map(sdk -> new File(sdk, "bin/hipInfo.exe"))
                        .filter(File::isFile)
                        .map(File::toPath)
                        .findFirst());
    }

    /** Windows knows neither a card's gfx target nor HIP's number for it, so this can only say what is missing. */
    private Detection withoutSdk() throws IOException, InterruptedException {
        return WindowsRegistry.ofDisplayAdapters(host, "MatchingDeviceId").contains("ven_1002")
                ? Detection.failed(
                        "Windows has an AMD adapter, but only hipInfo can describe it. Install AMD's HIP SDK once,"
                                + " as an administrator, or put hipInfo.exe on PATH; the next probe finds it")
                : Detection.NOTHING;
    }

    private Detection parse(Command.Completed result) {
        List<String> numbers = DEVICE.matcher(result.output())
                .results()
                .map(match -> match.group(1))
                .toList();
        if (numbers.isEmpty()) {
            return Detection.failed("hipInfo listed no card (status " + result.status() + "): " + result.output());
        }
        String[] sections = DEVICE.split(result.output(), -1);
        return IntStream.range(0, numbers.size())
                .mapToObj(i -> card(numbers.get(i), new DeviceSection(sections[i + 1])))
                .reduce(Detection.NOTHING, Detection::plus);
    }

    private Detection card(String number, DeviceSection section) {
        Optional<String> bus = section.field("pciBusID", "\\d{1,3}");
        Optional<String> name = section.field("Name", "\\S.*");
        if (bus.isEmpty() || name.isEmpty()) {
            return Detection.failed("hipInfo gave no name or PCI bus for device " + number);
        }
        String busId = String.format(Locale.ROOT, "0000:%02x:00.0", Integer.parseInt(bus.get()));
        Card card = new Card(
                Vendor.AMD,
                SlotIdentity.of(host, busId),
                name.get(),
                section.field("gcnArchName", "gfx\\p{XDigit}+").orElse(null),
                section.field("totalGlobalMem", "\\d{1,4}\\.\\d+(?= GB)")
                        .map(gigabytes -> (int) Math.round(Double.parseDouble(gigabytes) * 1024))
                        .orElse(null),
                null,
                null,
                busId,
                Access.by(number),
                null);
        return new Detection(List.of(AmdTargets.markIfDisplayChip(card, card.arch())), List.of());
    }
}
