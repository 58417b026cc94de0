package io.jenkins.plugins.gpuci.cli.support;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** The checkout or unpacked archive that this command runs from. Either holds the shared library. */
public final class Distribution {
    private Distribution() {}

    public static Path root() throws GpuCiException {
        Path code = Path.of(URI.create(Distribution.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return Stream.iterate(code, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isRegularFile(folder.resolve("vars/cmakeProject.groovy")))
                .findFirst()
                .orElseThrow(() -> new GpuCiException(
                        "The library's vars folder is not beside " + code + "; unpack the whole gpu-ci archive"));
    }
}
