package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import io.jenkins.plugins.gpuci.fixtures.CacheServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Agents that have nothing in common but a real Redis or nginx, and the workspace's path. */
@Tag("toolchains")
class SharedStorageTest {
    private static final String BUILD =
            "rm -f *.o; for n in 1 2 3 4 5; do ccache g++ -MD -DN=$n -c code.cpp -o $n.o; test -s $n.o; done";
    private static final Login WRITER = new Login(CacheServer.WRITER, CacheServer.WRITERS_PASSWORD);
    private static final Login READER = new Login(CacheServer.READER, CacheServer.READERS_PASSWORD);
    private static final String MISSES = "Compiler cache: 0 hits, 5 misses.";
    private static final String HITS = "Compiler cache: 5 hits (5 from the remote storage), 0 misses.";
    private static final String UNREAD = "The remote storage could not always be read";
    private static final String UNWRITTEN = "The remote storage could not always be written";

    @TempDir
    Path scratch;

    private Path workspace;

    @BeforeEach
    void project() throws IOException {
        workspace = Files.createDirectories(scratch.resolve("workspace"));
        Files.writeString(workspace.resolve("code.cpp"), "#include \"number.h\"\nint number = N;\n");
        Files.writeString(workspace.resolve("number.h"), "#if 0\nfirst\n#endif\n");
    }

    private CacheServer start(String kind, String settings) throws Exception {
        Path folder = scratch.resolve("server");
        return kind.equals("redis") ? CacheServer.redis(folder, settings) : CacheServer.nginx(folder, settings);
    }

    private CachedAgent newAgent(String url, Login login) throws Exception {
        return CachedAgent.at(Files.createTempDirectory(scratch, "store"))
                .with(new CacheAccess(RemoteStorage.parse(url).withLogin(login), true, false));
    }

    private List<String> build(CacheServer server, Login login) throws Exception {
        CachedAgent.Ran ran = newAgent(server.url(), login).withPinnedRelease().run(workspace, BUILD);
        assertThat(ran.output()).isEmpty();
        return ran.log();
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis", "nginx"})
    void aNewAgentHitsWhatAnotherCompiled(String kind) throws Exception {
        try (CacheServer server = start(kind, "")) {
            assertThat(build(server, WRITER)).containsExactly(MISSES);
            assertThat(build(server, READER)).containsExactly(HITS);

            // An edit that the preprocessor skips.
            Files.writeString(workspace.resolve("number.h"), "#if 0\nother\n#endif\n");
            assertThat(build(server, READER)).first().isEqualTo(MISSES);
            assertThat(build(server, WRITER)).containsExactly(MISSES);
            assertThat(build(server, READER)).containsExactly(HITS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis", "nginx"})
    void soDoesAnAgentsOwnOlderCcache(String kind) throws Exception {
        try (CacheServer server = start(kind, "")) {
            newAgent(server.url(), WRITER).run(workspace, BUILD);
            assertThat(newAgent(server.url(), READER).run(workspace, BUILD).log())
                    .containsExactly(HITS);
        }
    }

    @ParameterizedTest
    @CsvSource({"redis, maxmemory 1", "nginx, client_max_body_size 1;"})
    void aFullStorageCostsNoResult(String kind, String full) throws Exception {
        try (CacheServer server = start(kind, full)) {
            assertTroubled(build(server, WRITER), UNWRITTEN);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis", "nginx"})
    void norDoesOneThatHangsOrIsDownOrRefusesTheLogin(String kind) throws Exception {
        CacheServer server = start(kind, "");
        try (server) {
            assertThat(build(server, new Login("nobody", "wrong"))).first().isEqualTo(MISSES);
            server.freeze();
            assertTroubled(build(server, WRITER), UNREAD);
        }
        assertTroubled(build(server, WRITER), UNREAD);
    }

    @Test
    void aDamagedEntryIsCompiledAgainAndReplaced() throws Exception {
        try (CacheServer server = start("nginx", "")) {
            build(server, WRITER);
            newAgent(server.url(), WRITER).runPlainly(scratch, "find server/entries -type f -exec truncate -s 60 {} +");
            assertThat(build(server, WRITER)).containsExactly(MISSES);
            assertThat(build(server, READER)).containsExactly(HITS);
        }
    }

    @Test
    void aTrickleIsCutShortThreeTimesAndThenLeftAlone() throws Exception {
        try (CacheServer server = start("nginx", "")) {
            build(server, WRITER);
        }
        try (CacheServer server = start("nginx", "limit_rate 20;")) {
            var ran = newAgent(server.url(), READER)
                    .withPinnedRelease()
                    .run(workspace, BUILD + "; wc -l <\"$GPU_CI_CACHE_BLOCK/failed-reads\"");
            assertTroubled(ran.log(), UNREAD);
            assertThat(ran.output()).isEqualTo("3\n");
        }
    }

    @Test
    void aKindOfStorageThatCcacheLacksCostsNoResultAndShowsNoPassword() throws Exception {
        var ran = newAgent("unheard://127.0.0.1", WRITER).withPinnedRelease().run(workspace, BUILD);
        assertTroubled(ran.log(), UNREAD);
        assertThat(ran.output()).isEmpty();
    }

    @Test
    void thePasswordIsInNoVariableAndOutlastsNoBlock() throws Exception {
        var agent = newAgent("redis://127.0.0.1", READER);
        assertThat(agent.run(workspace, "env").output()).doesNotContain(READER.password());
        assertThat(agent.runPlainly(scratch, "grep -r " + READER.password() + " . || true"))
                .isEmpty();
    }

    private static void assertTroubled(List<String> log, String trouble) {
        assertThat(log).hasSize(2).startsWith(MISSES);
        assertThat(log.get(1)).startsWith(trouble);
    }
}
