package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.options.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names, shapes and defaults of what {@code gpuPipeline} and its cells take. */
final class PipelineOptions {
    static final String STEP = "gpuPipeline";

    private static final String PER_TOOLCHAIN = " per toolchain";

    /** @param fallback its default, or null */
    private record Declaration(String name, String shape, Object fallback) {
        Declaration(String name, String shape) {
            this(name, shape, null);
        }

        /** A cell has one toolchain, and may ask for no card. */
        Declaration forOneCell() {
            return new Declaration(name, name.equals("gpus") ? "number" : shape.replace(PER_TOOLCHAIN, ""), fallback);
        }
    }

    /** At the top level these make cells, and are no cell's default. */
    private static final List<Declaration> VERSIONS =
            List.of(new Declaration("cuda", "versions", List.of()), new Declaration("rocm", "versions", List.of()));

    private static final List<Declaration> OF_EACH_CELL = List.of(
            new Declaration("opencl", "text"),
            new Declaration("components", "names" + PER_TOOLCHAIN, List.of()),
            new Declaration("hostCompiler", "text" + PER_TOOLCHAIN),
            new Declaration("architectures", "architectures" + PER_TOOLCHAIN, List.of()),
            new Declaration("label", "label" + PER_TOOLCHAIN, ""),
            new Declaration("buildOn", "label" + PER_TOOLCHAIN, ""),
            new Declaration("image", "text" + PER_TOOLCHAIN),
            new Declaration("environment", "variables", Map.of()),
            new Declaration("timeout", "count", 120),
            new Declaration("submodules", "flag", true),
            new Declaration("beforeBuild", "closure"),
            new Declaration("build", "flag or closure", true),
            new Declaration("source", "path", "."),
            new Declaration("definitions", "definitions" + PER_TOOLCHAIN, Map.of()),
            new Declaration("preset", "text" + PER_TOOLCHAIN),
            new Declaration("buildPreset", "text" + PER_TOOLCHAIN),
            new Declaration("buildType", "text"),
            new Declaration("assertions", "flag", false),
            new Declaration("generator", "text"),
            new Declaration("jobs", "number"),
            new Declaration("targets", "names", List.of()),
            new Declaration("install", "text"),
            new Declaration("ccache", "flag", true),
            new Declaration("test", "flag or closure", true),
            new Declaration("gpus", "count", 1),
            new Declaration("testsPerCard", "count"),
            new Declaration("testPreset", "text" + PER_TOOLCHAIN),
            new Declaration("tests", "text"),
            new Declaration("excludeTests", "text"),
            new Declaration("testLabels", "text"),
            new Declaration("excludeTestLabels", "text"),
            new Declaration("testTimeout", "count"),
            new Declaration("sanitize", "flag or text" + PER_TOOLCHAIN, false),
            new Declaration("afterTests", "closure"),
            new Declaration("junit", "texts", List.of()),
            new Declaration("artifacts", "texts", List.of()));

    private static final List<Declaration> OF_THE_BUILD = List.of(
            new Declaration("cells", "maps"),
            new Declaration("maxParallel", "count"),
            new Declaration("failFast", "flag", false),
            new Declaration("properties", "list", List.of()));

    private PipelineOptions() {}

    static Options ofTheCall() throws GpuCiException {
        return new Options(STEP, declared(List.of(VERSIONS, OF_EACH_CELL, OF_THE_BUILD)));
    }

    /** @param cell what messages call it */
    static Options ofACell(String cell) throws GpuCiException {
        List<Declaration> own =
                OF_EACH_CELL.stream().map(Declaration::forOneCell).toList();
        return new Options(cell, declared(List.of(List.of(new Declaration("name", "text")), VERSIONS, own)));
    }

    /** The top-level options that are every cell's defaults. */
    static Set<String> inherited() {
        return declared(List.of(OF_EACH_CELL)).keySet();
    }

    private static Map<String, Object> declared(List<List<Declaration>> groups) {
        Map<String, Object> declared = new LinkedHashMap<>();
        groups.stream()
                .flatMap(List::stream)
                .forEach(each -> declared.put(
                        each.name(), each.fallback() == null ? each.shape() : Map.of(each.shape(), each.fallback())));
        return declared;
    }
}
