package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Something that its vendor publishes in a folder of its own, and that can therefore have a mirror of its own. */
public sealed interface MirrorKind extends Serializable permits Kind, CudaLibrary {
    static List<MirrorKind> all() {
        return Stream.of(Kind.SDKS, List.of(CudaLibrary.values()), List.of(Kind.CCACHE))
                .<MirrorKind>flatMap(List::stream)
                .toList();
    }

    static MirrorKind parse(String text) throws GpuCiException {
        return Names.choose("kind of mirror", text, all().toArray(MirrorKind[]::new), MirrorKind::id);
    }

    String name();

    default String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    String displayName();

    /** The kind of toolchain whose install may use this mirror. */
    Kind toolchain();
}
