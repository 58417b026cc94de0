package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.store.ArchiveCache;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StagingFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How to make a toolchain.
 *
 * @param components what the result can be asked for
 * @param outsideHome where the recipe installs, for the one that cannot use the store
 */
public record InstallPlan(
        Version version, List<String> components, List<Archive> archives, Recipe recipe, Optional<Path> outsideHome) {

    /** One source of one kind of toolchain. */
    @FunctionalInterface
    public interface Provider {
        /**
         * Works out what to install, from indexes alone.
         *
         * @throws Unavailable if the source lacks the version or a component, or cannot be reached
         */
        InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException;

        /** The same source without an archive that failed its checksum. Empty where that must stop the install. */
        default Optional<Provider> avoiding(Archive wrong) {
            return Optional.empty();
        }
    }

    @FunctionalInterface
    public interface Recipe {
        void build(Site site) throws IOException, InterruptedException;
    }

    /**
     * Where a recipe works.
     *
     * @param tree to be filled
     * @param home where the tree will stand once it is whole
     * @param archives the plan's, with pinned checksums filled in
     */
    public record Site(Tree tree, Path home, List<Archive> archives, ArchiveCache cache, StagingFolder staging) {
        /** Fetches every archive and lays them over one another. */
        public void overlay(Tree.PathMapping placement) throws IOException, InterruptedException {
            for (Unpacked archive : cache.unpack(archives)) {
                tree.add(archive, placement);
            }
        }
    }

    public InstallPlan(Version version, List<String> components, List<Archive> archives, Recipe recipe) {
        this(version, components, archives, recipe, Optional.empty());
    }
}
