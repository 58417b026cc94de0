package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Keeps Ninja's records true of a build folder whose paths change, so that it builds nothing again.
 *
 * @param commands those of its manifests, before their paths changed
 */
record NinjaFolder(Path folder, List<String> commands) {
    static final String MANIFEST = "build.ninja";

    private static final Pattern LOGGED_HASH = Pattern.compile("(?<=\t)\\p{XDigit}+$", Pattern.MULTILINE);

    /** A generator for several configurations writes a manifest for each. */
    static NinjaFolder read(Path folder) throws IOException {
        List<String> commands = new ArrayList<>();
        for (Path file : Folders.list(folder)) {
            if (Folders.name(file).endsWith(".ninja")) {
                commands.addAll(NinjaManifest.commandsIn(file));
            }
        }
        return new NinjaFolder(folder, commands);
    }

    /** Call it once the manifests name this agent's folders. */
    void follow(Moves moves, Consumer<String> log) throws IOException {
        Path deps = folder.resolve(NinjaDeps.FILE);
        if (Files.isRegularFile(deps)) {
            Edits.ofBytes(deps, bytes -> NinjaDeps.rewrite(bytes, moves::apply));
        }
        Path history = folder.resolve(".ninja_log");
        if (Files.isRegularFile(history)) {
            List<String> now = read(folder).commands();
            Edits.ofText(history, text -> withHashesOf(now, text, log));
        }
    }

    /** An output that was out of date has the hash of no command, and so stays out of date. */
    private String withHashesOf(List<String> now, String history, Consumer<String> log) {
        Optional<NinjaHash> hash = NinjaHash.ofLogThatBegins(history.split("\n", 2)[0]);
        if (hash.isEmpty() || now.size() != commands.size()) {
            log.accept("Cannot move Ninja's log in " + folder
                    + ", so a test that runs Ninja there builds everything again."
                    + " Give the two agents the same root to avoid that.");
            return history;
        }
        Map<String, String> changed = new HashMap<>();
        for (int edge = 0; edge < now.size(); edge++) {
            if (Math.min(commands.get(edge).length(), now.get(edge).length()) >= NinjaHash.SHORTEST) {
                changed.put(hash.get().asLogged(commands.get(edge)), hash.get().asLogged(now.get(edge)));
            }
        }
        return LOGGED_HASH.matcher(history).replaceAll(found -> changed.getOrDefault(found.group(), found.group()));
    }
}
