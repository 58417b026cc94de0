package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One call of {@code cmakeProject}: its options, with the project's presets. */
public record CmakeProject(ProjectOptions options, BuildSite site, PresetFiles presets) {
    /** The folder, inside the build folder, of the files that gpu-ci adds. */
    public static final String OWN_FILES = "gpu-ci";

    public static CmakeProject of(ProjectOptions options, BuildSite site) throws IOException {
        boolean namesPreset = Values.given(options.preset()).isPresent();
        if (!namesPreset && Values.given(options.buildPreset()).isPresent()) {
            throw new GpuCiException(
                    "cmakeProject needs a preset to go with the buildPreset '" + options.buildPreset() + "'.");
        }
        if (options.build().isBlank() || site.resolve(options.build()).getNameCount() == 0) {
            throw new GpuCiException(
                    "cmakeProject cannot build in '" + options.build() + "'. Name a folder, such as 'build'.");
        }
        return new CmakeProject(
                options, site, PresetFiles.in(site.resolve(options.source()), site.host(), namesPreset));
    }

    Path source() {
        return site.resolve(options.source());
    }

    Optional<Preset> preset() {
        return presets.named("configure", options.preset());
    }

    /** The build folder, as commands name it. Outside the current folder, a preset's own could be another cell's too. */
    String build() {
        return binaryDir()
                .filter(own ->
                        options.presetFolder() && own.startsWith(site.directory()) && !own.equals(site.directory()))
                .map(own -> Folders.slashed(site.directory().relativize(own)))
                .orElse(options.build());
    }

    public Path buildFolder() {
        return site.resolve(build());
    }

    Optional<Path> binaryDir() {
        return preset().flatMap(preset -> preset.text("binaryDir"))
                .map(folder -> source().resolve(folder).normalize());
    }

    /** The value that the caller or the preset gives a cache variable. */
    Optional<String> definition(String name) {
        Pattern setting = Pattern.compile("-D" + name + "(?::\\w+)?=(.*)", Pattern.DOTALL);
        return Stream.concat(Definitions.flags(options.definitions()).stream(), options.arguments().stream())
                .map(setting::matcher)
                .filter(Matcher::matches)
                .map(found -> found.group(1))
                .reduce((earlier, later) -> later)
                .or(() -> preset().flatMap(preset -> preset.text("cacheVariables/" + name)));
    }

    Optional<Preset> buildPreset() throws GpuCiException {
        if (Values.given(options.buildPreset()).isEmpty()) {
            return presets.sameNamed("build", options.preset());
        }
        Optional<Preset> named = presets.named("build", options.buildPreset());
        String owner = named.flatMap(preset -> preset.text("configurePreset")).orElse(options.preset());
        if (!owner.equals(options.preset())) {
            throw new GpuCiException("The build preset '" + options.buildPreset() + "' belongs to the preset '" + owner
                    + "', not to '" + options.preset() + "'.");
        }
        return named;
    }

    /** A file that gpu-ci adds, as commands name it. */
    String ownFile(String name) {
        return build() + "/" + OWN_FILES + "/" + name;
    }
}
