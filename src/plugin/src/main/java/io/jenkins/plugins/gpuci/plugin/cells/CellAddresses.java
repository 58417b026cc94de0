package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.Util;
import hudson.model.Run;
import java.util.HashMap;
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

    /** They do not depend on the order of other cells, which differs when some are run again. */
    public static Map<CellSummary.Entry, String> of(Run<?, ?> run) {
        Map<String, Integer> counts = new HashMap<>();
        Map<CellSummary.Entry, String> addresses = new LinkedHashMap<>();
        for (CellSummary.Entry entry : CellSummary.entriesOf(run)) {
            String address = inPath(entry.cell.name());
            int count = counts.merge(address, 1, Integer::sum);
            addresses.put(entry, address + (count == 1 ? "" : "~" + count));
        }
        return addresses;
    }

    /** A name that a path cannot carry is told from its neighbours by its digest. */
    private static String inPath(String name) {
        String plain = name.strip().replaceAll("(?U)[^\\w.+=() -]+", "-");
        return plain.equals(name) && !RESERVED.contains(name)
                ? name
                : plain + "~" + Util.getDigestOf(name).substring(0, 6);
    }

    /** From Jenkins's root. */
    public static String url(String buildUrl, String address) {
        return buildUrl + "cells/" + Util.rawEncode(address) + "/";
    }
}
