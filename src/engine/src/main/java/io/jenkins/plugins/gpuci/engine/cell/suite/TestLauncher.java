package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The scripts that start a test with its own cards, or under compute-sanitizer. They leave {@link LaunchRecords}.
 *
 * @param masks empty to leave a test's masks as they are
 * @param shares whether CTest reserves cards for each test
 */
public record TestLauncher(Path folder, Optional<LeaseMasks> masks, boolean shares, Optional<Sanitizer> sanitizer) {
    private static final List<String> SCRIPTS =
            List.of("launch.sh", "cards.sh", "numbers.sh", "sanitize.sh", "start.sh", "fail.sh");

    public Map<Path, String> files() throws IOException {
        Map<Path, String> files = new HashMap<>();
        for (String name : SCRIPTS) {
            files.put(folder.resolve(name), Texts.resource(TestLauncher.class, name));
        }
        files.put(folder.resolve("settings.sh"), settings());
        files.put(LaunchRecords.folderIn(folder).resolve("README"), "What the launcher knows of each test.\n");
        return files;
    }

    /** The words before a program's, for a suite that is started as one test. */
    public List<String> starting(String name) {
        return List.of("/bin/sh", folder.resolve("launch.sh").toString(), name, name, name);
    }

    private String settings() {
        Map<String, List<String>> picked = masks.map(LeaseMasks::picked).orElse(Map.of());
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("sanitizer", sanitizer.map(Sanitizer::program).orElse(""));
        settings.put("tool", sanitizer.map(Sanitizer::tool).orElse(""));
        settings.put("shares", shares ? "yes" : "");
        settings.put("picked_masks", String.join(" ", picked.keySet()));
        settings.put(
                "counted_masks", String.join(" ", masks.map(LeaseMasks::counted).orElse(List.of())));
        picked.forEach((mask, names) -> {
            settings.put(mask, String.join(",", names));
            for (int card = 1; card <= names.size(); card++) {
                settings.put(mask + "_" + card, names.get(card - 1));
            }
        });
        return settings.entrySet().stream()
                .map(each -> "gpu_ci_" + each.getKey() + "=" + Shell.SH.literal(each.getValue()) + "\n")
                .collect(Collectors.joining());
    }
}
