package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.ccache.CcacheFamily;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An agent with a store of its own, which runs scripts with the caches open. */
record CachedAgent(Path store, Map<String, String> variables, OpenCaches.Supply ccache, CacheAccess access) {
    record Ran(String output, List<String> log) {}

    /** With the machine's own ccache. */
    static CachedAgent at(Path store) {
        var variables = Map.of("PATH", System.getenv("PATH"), "HOME", store.toString());
        return new CachedAgent(store, variables, new OpenCaches.Supply(null, "None is wanted."), CacheAccess.LOCAL);
    }

    CachedAgent withPinnedRelease() throws Exception {
        String home = CondaForge.install("ccache " + CcacheFamily.request().version())
                .getParent()
                .toString();
        return new CachedAgent(store, variables, new OpenCaches.Supply(home, null), access);
    }

    CachedAgent with(CacheAccess other) {
        return new CachedAgent(store, variables, ccache, other);
    }

    CachedAgent with(Map<String, String> more) {
        var all = new HashMap<>(variables);
        all.putAll(more);
        return new CachedAgent(store, all, ccache, access);
    }

    BuildSite site(Path workspace) {
        Host host = Host.of(variables);
        return new BuildSite(workspace, host, BuildSite.Commands.of(host), any -> List.of(), 1, line -> {}, false);
    }

    OpenCaches.Opened open(Path workspace) throws Exception {
        return new OpenCaches(store.toString(), ccache, access, true).perform(site(workspace));
    }

    Ran run(Path workspace, String script) throws Exception {
        OpenCaches.Opened opened = open(workspace);
        assertThat(opened.lack()).isNull();
        CachedAgent inBlock = with(opened.variables());
        BuildSite site = inBlock.site(workspace);
        String output = inBlock.with(CompilerLauncher.at(site).orElseThrow().variables(site))
                .runPlainly(workspace, script);
        return new Ran(output, CloseCaches.in(Path.of(opened.block())));
    }

    String runPlainly(Path workspace, String script) throws Exception {
        var command = List.of("sh", "-ec", "cd \"$0\"\n" + script, workspace.toString());
        Command.Completed result = new Command(command, variables, Duration.ofMinutes(3)).run();
        assertThat(result.succeeded()).as(result.output()).isTrue();
        return result.output();
    }
}
