package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The plugin's toolchain steps, over the same engine. */
record ToolchainSteps(Build build, SourceOptions sources) {
    void addTo(Steps steps) {
        Map.of("withCuda", Kind.CUDA, "withRocm", Kind.ROCM, "withOpenCl", Kind.OPENCL)
                .forEach((name, kind) -> steps.add(
                        name,
                        call -> with(kind, call),
                        ToolchainRequest.optionsOf(kind).toArray(String[]::new)));
    }

    private Object with(Kind kind, Call call) throws IOException, InterruptedException {
        Steps.directory(build, call);
        Supplier<?> body = call.body();
        ToolchainRequest request = ToolchainRequest.of(
                        kind, call.text("version"), call.texts("components"), call.texts("architectures"))
                .withHostCompiler(String.join(", ", call.texts("hostCompiler")));
        if (build.request().dryRun()) {
            build.log()
                    .note("Would use " + request
                            + (request.hostCompiler() == null
                                    ? ""
                                    : " and the host compiler " + request.hostCompiler()));
            return build.within(build.scope().withVariables(placeholders(request)), body);
        }
        Map<String, String> enclosing = build.environment();
        Toolchain toolchain =
                sources.use(request, new Host(build.host().os(), build.host().root(), enclosing), build.log()::note);
        toolchain.announcement().forEach(build.log()::note);
        build.log().note(sources.execLine(request, toolchain).announcement());
        return build.within(build.scope().withVariables(toolchain.environment().overrides(enclosing)), body);
    }

    /** A dry run asks no source, yet these variables find their way into command lines. */
    private static Map<String, String> placeholders(ToolchainRequest request) {
        Kind kind = request.kind();
        String home = "/gpu-ci/" + kind.id() + "-" + request.version();
        Map<String, String> variables =
                new HashMap<>(Map.of(kind.homeVariable(), home, kind.versionVariable(), request.version()));
        if (kind == Kind.OPENCL) {
            variables.put("GPU_CI_OPENCL_INCLUDE", home + "/include");
            variables.put("GPU_CI_OPENCL_LIBRARY", home + "/lib/OpenCL");
        }
        return variables;
    }
}
