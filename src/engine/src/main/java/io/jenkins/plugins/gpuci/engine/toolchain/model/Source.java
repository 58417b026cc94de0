package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Where a toolchain comes from. */
public enum Source {
    SYSTEM,
    VENDOR,
    CONDA_FORGE,
    DISTRO;

    /** Reads names in order, each element being one name or a list as a user types it. */
    public static List<Source> parseAll(Collection<String> texts) throws GpuCiException {
        List<Source> sources = new ArrayList<>();
        for (String name : Names.split(texts)) {
            sources.add(Names.choose("source", name, values(), Source::id));
        }
        return sources;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
