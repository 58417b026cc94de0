package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.AgentCompilers;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.Optional;

/** Answers a request with a host compiler too: the one that it names, or one in place of a default that will not do. */
record HostCompilers(SourceContext context, CompilerTask action) {
    /** Installs, or only plans. */
    @FunctionalInterface
    interface CompilerTask {
        Toolchain on(Resolution resolution) throws IOException, InterruptedException;
    }

    /** @param stored what the store's copy adds to the environment */
    private record Found(ChosenCompiler compiler, Optional<Environment> stored) {}

    Toolchain provide(ToolchainRequest request) throws IOException, InterruptedException {
        HostCompiler named = request.hostCompiler();
        boolean linux = context.platform().os() == Os.LINUX;
        if (named != null && !linux) {
            throw new GpuCiException(
                    "The host compiler " + named + " is for Linux. On Windows, name none: Visual Studio's is used.");
        }
        Toolchain toolchain = action.on(new Resolution(request, context));
        Optional<HostCompilerRules> rules = Families.of(request.kind()).hostCompilerRules(toolchain, context.host());
        if (rules.isEmpty() || !linux) {
            return toolchain;
        }
        Optional<Found> found = named == null ? inPlaceOfDefault(rules.get()) : Optional.of(named(named, rules.get()));
        return found.isEmpty() ? toolchain : equip(toolchain, found.get(), rules.get());
    }

    private Found named(HostCompiler wanted, HostCompilerRules rules) throws IOException, InterruptedException {
        Optional<Found> own =
                new AgentCompilers(context.host()).find(wanted).map(compiler -> new Found(compiler, Optional.empty()));
        if (own.isPresent()) {
            // Where the store has no better one, the warning explains.
            return wanted.kind() == Kind.GCC && rules.refusesAgentsHeaders()
                    ? ifStored(wanted).orElse(own.get())
                    : own.get();
        }
        if (!allowsCondaForge()) {
            throw new GpuCiException("This machine has no " + wanted.numbered(wanted.cxxProgram())
                    + " for the host compiler " + wanted + ". Install it there. Or, to have it installed on demand,"
                    + " put micromamba on PATH and add conda-forge to the sources:"
                    + " in Manage Jenkins > System > GPU toolchains, or with --source.");
        }
        return stored(wanted);
    }

    private Optional<Found> inPlaceOfDefault(HostCompilerRules rules) throws InterruptedException {
        Optional<HostCompilerRules.Objection> objection = rules.toDefault();
        if (objection.isEmpty()) {
            return Optional.empty();
        }
        int newest = objection.get().newestGcc();
        Optional<ChosenCompiler> own = rules.refusesAgentsHeaders()
                ? Optional.empty()
                : new AgentCompilers(context.host()).newestGccUpTo(newest);
        Optional<Found> found = own.isPresent()
                ? Optional.of(new Found(own.get(), Optional.empty()))
                : ifStored(new HostCompiler(Kind.GCC, newest));
        return found.map(
                each -> new Found(each.compiler().because(objection.get().reason()), each.stored()));
    }

    /** The build may never call the compiler, or may override the refusal, so it goes on without. */
    private Optional<Found> ifStored(HostCompiler wanted) throws InterruptedException {
        try {
            return allowsCondaForge() ? Optional.of(stored(wanted)) : Optional.empty();
        } catch (IOException e) {
            context.progress().log("Going on without " + wanted + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private boolean allowsCondaForge() {
        return context.settings().sources().contains(Source.CONDA_FORGE);
    }

    private Found stored(HostCompiler wanted) throws IOException, InterruptedException {
        ToolchainRequest request = ToolchainRequest.of(wanted.kind(), Integer.toString(wanted.major()));
        Toolchain stored = action.on(new Resolution(request, context.withOnly(Source.CONDA_FORGE)));
        String bin = stored.home() + "/bin/";
        return new Found(
                new ChosenCompiler(
                        wanted,
                        stored.version(),
                        stored.source(),
                        bin + wanted.numbered(wanted.cProgram()),
                        bin + wanted.numbered(wanted.cxxProgram()),
                        stored.archives(),
                        null),
                Optional.of(stored.environment()));
    }

    private Toolchain equip(Toolchain toolchain, Found found, HostCompilerRules rules)
            throws IOException, InterruptedException {
        ChosenCompiler compiler = found.compiler();
        EnvironmentBuilder variables = new EnvironmentBuilder(toolchain.environment());
        found.stored().ifPresent(variables::add);
        Optional<String> cxx = context.host().variable("CXX");
        boolean buildChoseCxx = cxx.isPresent() && !cxx.equals(context.host().variable(HostCompilerRules.CHOSEN_CXX));
        if (compiler.reason() == null || !buildChoseCxx) {
            variables.set("CC", compiler.ccCommand());
            variables.set("CXX", compiler.cxxCommand());
        }
        variables.set(HostCompilerRules.CHOSEN_CXX, compiler.cxxCommand());
        if (compiler.reason() != null && compiler.source() == Source.SYSTEM) {
            variables.set(HostCompilerRules.UNASKED_CXX, compiler.cxxCommand());
        }
        rules.direct(compiler, variables);
        return toolchain.withHostCompiler(compiler, variables.environment());
    }
}
