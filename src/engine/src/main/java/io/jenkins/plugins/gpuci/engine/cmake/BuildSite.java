package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a build's commands run.
 *
 * @param directory the current one, absolute
 * @param host the agent, with the build's variables
 */
public record BuildSite(Path directory, Host host) {
    /** A toolchain that an enclosing step has set up. */
    public record Enclosing(Kind kind, String version, String home) {
        @Override
        public String toString() {
            return kind.displayName() + " " + version + " in " + home;
        }
    }

    Path resolve(String path) {
        return directory.resolve(path).normalize();
    }

    /** Empty for the current directory. */
    String unlessCurrent(Path folder) {
        return folder.equals(directory) ? "" : folder.toString();
    }

    /** A dry run may pretend to be on Windows, so this goes by the spelling. */
    String absolute(String path) {
        return path.matches("([/\\\\]|[A-Za-z]:).*") ? path : directory + "/" + path;
    }

    public Optional<Enclosing> toolchain(Kind kind) {
        return host.variable(kind.versionVariable())
                .flatMap(version -> host.variable(kind.homeVariable()).map(home -> new Enclosing(kind, version, home)));
    }

    boolean holdsCards() {
        return host.variable("GPU_CI_DEVICES").isPresent();
    }
}
