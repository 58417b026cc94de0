package io.jenkins.plugins.gpuci.engine.card.inventory;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import io.jenkins.plugins.gpuci.engine.host.WindowsRegistry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The OpenCL drivers that are registered where the loader looks.
 *
 * @param libraries a line for each, which holds the name of its library
 */
public record OpenClDrivers(List<String> libraries) {
    public static final String FOLDER = "OCL_ICD_VENDORS";
    public static final String LIBRARIES = "OCL_ICD_FILENAMES";
    public static final OpenClDrivers NONE = new OpenClDrivers(List.of());

    private static final String FRAMEWORK = "/System/Library/Frameworks/OpenCL.framework";

    public static OpenClDrivers of(Host host) throws IOException, InterruptedException {
        Stream<String> registered =
                switch (host.os()) {
                    case LINUX -> inIcdFiles(host);
                    case MACOS -> Stream.of(FRAMEWORK).filter(folder -> Files.exists(host.path(folder)));
                    case WINDOWS -> inRegistry(host);
                };
        Stream<String> added = host.variable(LIBRARIES).stream()
                .flatMap(names -> Stream.of(names.split(host.os().pathSeparator())))
                .filter(name -> !name.isBlank());
        return new OpenClDrivers(Stream.concat(registered, added).distinct().toList());
    }

    /** Only the vendors' own drivers count, since no other obeys a lease's masks. */
    boolean drive(Card card) {
        return !ofVendor(CardVendors.of(card)).isEmpty();
    }

    public List<String> ofVendor(CardVendor vendor) {
        String names = vendor.vocabulary().openClDrivers();
        return libraries.stream()
                .filter(library -> library.matches(".*(" + names + ").*"))
                .toList();
    }

    private static Stream<String> inIcdFiles(Host host) {
        File vendors = host.variable(FOLDER)
                .map(File::new)
                .orElse(host.path("/etc/OpenCL/vendors").toFile());
        return Optional.ofNullable(vendors.listFiles(file -> file.getName().endsWith(".icd"))).stream()
                .flatMap(Arrays::stream)
                .flatMap(file -> SystemFiles.firstLine(file.toPath()).stream());
    }

    /** Current Windows drivers register with their display adapter instead of under Khronos's key. */
    private static Stream<String> inRegistry(Host host) throws IOException, InterruptedException {
        return Stream.of(
                        WindowsRegistry.query(host, "HKLM\\SOFTWARE\\Khronos\\OpenCL\\Vendors"),
                        WindowsRegistry.ofDisplayAdapters(host, "OpenCLDriverName"))
                .flatMap(String::lines)
                .filter(line -> line.contains(".dll"));
    }
}
