package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A folder in which CTest finds a build folder's tests, each started through a launcher. The project's files are only read.
 *
 * @param masks empty if every test sees the whole lease
 */
public record WrappedSuite(
        Path folder, Path build, Optional<LeaseMasks> masks, int testsPerCard, Optional<Sanitizer> sanitizer) {
    /** A test takes at least one of a card's slots. */
    public static final int MOST_TESTS_PER_CARD = 100;

    private static final List<String> SCRIPTS = List.of(
            "suite.cmake",
            "slots.cmake",
            "discover.cmake",
            "launch.sh",
            "cards.sh",
            "sanitize.sh",
            "start.sh",
            "fail.sh");
    /** CTest reads these only in the folder that it is given. */
    private static final List<String> CTEST_SETTINGS =
            List.of("CTestCustom.cmake", "CTestCustom.ctest", "CTestConfiguration.ini", "DartConfiguration.tcl");

    public Map<Path, String> files() throws IOException {
        Map<Path, String> files = new HashMap<>();
        for (String name : SCRIPTS) {
            files.put(folder.resolve(name), Texts.resource(WrappedSuite.class, name));
        }
        for (String name : CTEST_SETTINGS) {
            if (Files.isRegularFile(build.resolve(name)) || Files.exists(folder.resolve(name))) {
                files.put(folder.resolve(name), Texts.in(build.resolve(name)));
            }
        }
        files.put(folder.resolve("CTestTestfile.cmake"), testFile());
        files.put(folder.resolve("settings.sh"), launcherSettings());
        return files;
    }

    /** Written as CTest reads the tests. Named on its command line, it wins over the project's and a preset's. */
    public Optional<Path> resourceFile() {
        return masks.map(shared -> folder.resolve("resources.json"));
    }

    private String testFile() {
        return String.join(
                "\n",
                "set(gpu_ci_folder " + forCmake(folder) + ")",
                "set(gpu_ci_build " + forCmake(build) + ")",
                "set(gpu_ci_cards " + masks.map(LeaseMasks::cards).orElse(0) + ")",
                "set(gpu_ci_tests_per_card " + testsPerCard + ")",
                "include(\"${gpu_ci_folder}/suite.cmake\")",
                "subdirs(\"${gpu_ci_build}\")",
                masks.isPresent() ? "gpu_ci_share_cards()\n" : "");
    }

    private String launcherSettings() {
        Map<String, List<String>> picked = masks.map(LeaseMasks::picked).orElse(Map.of());
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("sanitizer", sanitizer.map(Sanitizer::program).orElse(""));
        settings.put("tool", sanitizer.map(Sanitizer::tool).orElse(""));
        settings.put("picked_masks", String.join(" ", picked.keySet()));
        settings.put(
                "counted_masks", String.join(" ", masks.map(LeaseMasks::counted).orElse(List.of())));
        picked.forEach((mask, names) -> {
            for (int card = 1; card <= names.size(); card++) {
                settings.put(mask + "_" + card, names.get(card - 1));
            }
        });
        return settings.entrySet().stream()
                .map(each -> "gpu_ci_" + each.getKey() + "=" + Shell.SH.literal(each.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    private static String forCmake(Path path) {
        return '"' + path.toString().replaceAll("[\\\\\"$]", "\\\\$0") + '"';
    }
}
