package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.Util;
import hudson.model.Run;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The last part of the address of each cell's page. */
@Restricted(NoExternalUse.class)
public final class CellAddresses {
    /** What else is at {@code cells/}. */
    private static final Set<String> RESERVED = Set.of("", ".", "..", "api", "index", "live", "summary");

    private CellAddresses() {}

    /** A cell's name, with a dash for what a path cannot carry, and a number if that is taken. */
    public static Map<CellSummary.Entry, String> of(Run<?, ?> run) {
        Set<String> taken = new HashSet<>(RESERVED);
        Map<CellSummary.Entry, String> addresses = new LinkedHashMap<>();
        for (CellSummary.Entry entry : CellSummary.entriesOf(run)) {
            String name = entry.cell.name().strip().replaceAll("(?U)[^\\w.+=() -]+", "-");
            String address = name;
            for (int number = 2; !taken.add(address); number++) {
                address = name + "~" + number;
            }
            addresses.put(entry, address);
        }
        return addresses;
    }

    /** From Jenkins's root. */
    public static String url(Run<?, ?> run, String address) {
        return run.getUrl() + "cells/" + Util.rawEncode(address) + "/";
    }
}
