package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeProject;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The masks that a project gives its tests. Their numbers were written for a machine that the project has to itself. */
record OwnMasks(Path build, Map<String, String> ofPreset) {
    private static final List<String> NAMES = CardVendors.ALL.stream()
            .flatMap(vendor -> vendor.vocabulary().masks().stream())
            .toList();

    /** As CMake's regular expressions take it too. */
    static final String ANY = "(" + String.join("|", NAMES) + ")";

    /** Discovered tests get their properties from further scripts, which lie beside CTest's own. */
    boolean exist() throws IOException {
        return NAMES.stream().anyMatch(ofPreset::containsKey) || existIn(build);
    }

    /** How many cards the preset names for every test. */
    int cardsOfPreset() {
        return NAMES.stream()
                .mapToInt(name -> ofPreset.getOrDefault(name, "").split(",").length)
                .max()
                .orElseThrow();
    }

    private static boolean existIn(Path folder) throws IOException {
        if (Set.of("CMakeFiles", CmakeProject.OWN_FILES).contains(Folders.name(folder))) {
            return false;
        }
        for (Path entry : Folders.list(folder)) {
            boolean found = Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                    ? existIn(entry)
                    : Folders.name(entry).endsWith(".cmake") && NAMES.stream().anyMatch(Texts.in(entry)::contains);
            if (found) {
                return true;
            }
        }
        return false;
    }
}
