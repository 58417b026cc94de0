package io.jenkins.plugins.gpuci.engine.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StoreTest {
    private static final int MEGABYTE = 1_000_000;

    @RegisterExtension
    final Agent agent = new Agent();

    private void publishOneMegabyte(String... releases) {
        for (String release : releases) {
            agent.nvidia
                    .standIn(release)
                    .component(
                            release,
                            "cuda_cccl",
                            NvidiaLayout.LINUX,
                            archive -> archive.file("large", new byte[MEGABYTE]));
        }
    }

    private List<String> stored() throws Exception {
        return agent.toolchains().list().stream().map(StoredToolchain::version).toList();
    }

    private void pruneAll() throws Exception {
        agent.toolchains().prune(Duration.ZERO, 0);
    }

    private void age(Path path, Duration age) throws IOException {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(age)));
    }

    private void letADayPass() throws IOException {
        for (Path file : Folders.list(agent.store.resolve("lookups"))) {
            Store.Lookup lookup = StoreJson.read(file, Store.Lookup.class).orElseThrow();
            StoreJson.write(
                    file,
                    new Store.Lookup(
                            lookup.toolchain(),
                            lookup.expiresEpochMillis() - Duration.ofDays(1).toMillis()));
        }
    }

    @Test
    void whatIsInstalledNeedsNoRequestAndSaysNothing() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Toolchain first = agent.install("cuda@12.1");
        agent.drainRequests();
        agent.log.clear();

        assertThat(agent.install("cuda@12.1")).isEqualTo(first);
        letADayPass();
        assertThat(agent.install("cuda@12.1.1")).isEqualTo(first);
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(agent.log).isEmpty();
    }

    @Test
    void anExactVersionFromALaterSourceDoesNotAskTheEarlierOnes() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Toolchain first = agent.install("cuda@12.1.1");
        agent.program("micromamba", "touch \"$0.called\"; exit 1");
        agent.settings = agent.settings.withSources(List.of(Source.CONDA_FORGE, Source.VENDOR));
        assertThat(agent.install("cuda@12.1.1")).isEqualTo(first);
        Files.delete(agent.root.resolve("bin/micromamba.called"));

        letADayPass();
        assertThat(agent.install("cuda@12.1.1")).isEqualTo(first);
        assertThat(agent.root.resolve("bin/micromamba.called")).doesNotExist();
    }

    @Test
    void aFloatingVersionIsLookedUpOnceADay() throws Exception {
        agent.nvidia.standIn("12.1.0");
        agent.install("cuda@12");
        agent.nvidia.standIn("12.1.1");
        assertThat(agent.install("cuda@12").version()).isEqualTo("12.1.0");
        letADayPass();
        assertThat(agent.install("cuda@12").version()).isEqualTo("12.1.1");
    }

    @Test
    void aFloatingVersionWorksOfflineFromWhatIsInstalled() throws Exception {
        agent.nvidia.standIn("12.1.0").standIn("12.4.1").standIn("13.0.2");
        for (String release : List.of("12.1.0", "12.4.1", "13.0.2")) {
            agent.install("cuda@" + release);
        }
        agent.mirror.fail("", Integer.MAX_VALUE, LoopbackMirror.Fault.status(503, "Retry-After", "3600"));
        assertThat(agent.install(Agent.forCards("cuda@latest", "60")).version()).isEqualTo("12.4.1");
        assertThat(agent.log).last().asString().startsWith("Using the installed CUDA 12.4.1, because");

        agent.drainRequests();
        agent.install(Agent.forCards("cuda@latest", "60"));
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void theLimitEvictsWhatWasUsedLongestAgo() throws Exception {
        publishOneMegabyte("12.0.0", "12.1.0", "12.2.0");
        agent.settings = agent.settings.withStoreLimit(2_500_000);
        age(agent.home("cuda@12.0"), Duration.ofHours(2));
        age(agent.home("cuda@12.1"), Duration.ofHours(1));
        agent.install("cuda@12.0");
        agent.install("cuda@12.2");

        assertThat(stored()).containsExactly("12.0.0", "12.2.0");
        assertThat(Folders.size(agent.store.resolve("archives"))).isBetween(2L * MEGABYTE, 2_500_000L);
        assertThat(agent.log).anyMatch(line -> line.startsWith("Evicted CUDA 12.1.0"));
    }

    @Test
    void withoutALimitAnInstallNamesTheSettingOnceAToolchainHasLainUnused() throws Exception {
        publishOneMegabyte("12.0.0", "12.1.0");
        age(agent.home("cuda@12.0"), Duration.ofDays(40));
        assertThat(agent.log).noneMatch(line -> line.contains("storeLimit"));
        agent.home("cuda@12.1");
        assertThat(agent.log).anyMatch(line -> line.contains("1 has not been used") && line.contains("storeLimit"));
    }

    @Test
    void aToolchainsFilesAreOlderThanAnyBuildThatAnotherAgentSends() throws Exception {
        publishOneMegabyte("12.0.0");
        assertThat(Files.getLastModifiedTime(agent.home("cuda@12.0").resolve("bin/nvcc"))
                        .toInstant())
                .isBefore("2010-01-02T00:00:00Z");
    }

    @Test
    void sharedFilesCountOnceAndOutliveOneOfTheirUsers() throws Exception {
        publishOneMegabyte("12.0.0");
        agent.settings = agent.settings.withStoreLimit(1_500_000);
        age(agent.home("cuda@12.0"), Duration.ofDays(40));
        Path wider = agent.home("cuda@12.0", "cublas");
        assertThat(stored()).hasSize(2);

        assertThat(agent.toolchains().prune(Duration.ofDays(30), Long.MAX_VALUE).removed())
                .hasSize(1);
        assertThat(wider.resolve("large")).hasSize(MEGABYTE);
        assertThat(Folders.list(agent.store.resolve("archives"))).hasSize(4);
    }

    @Test
    void theLimitNeverEvictsWhatABuildHolds() throws Exception {
        publishOneMegabyte("12.0.0", "12.1.0");
        agent.settings = agent.settings.withStoreLimit(1);
        Hold build = Hold.named("folder/job #1");
        agent.toolchains().install(Agent.request("cuda@12.0"), build);
        agent.toolchains().install(Agent.request("cuda@12.0"), Hold.named("other"));
        agent.install("cuda@12.1");
        assertThat(stored()).containsExactly("12.0.0", "12.1.0");
        assertThat(agent.log).last().asString().contains("more than the store's limit");

        agent.toolchains().release(build);
        agent.toolchains().release(build);
        pruneAll();
        assertThat(agent.toolchains().list()).singleElement().matches(StoredToolchain::inUse);
        agent.toolchains().release(Hold.named("other"));
        pruneAll();
        assertThat(agent.sh("find . -type f ! -path '*/locks/*' ! -path '*/holds/*'"))
                .isEmpty();
    }

    @Test
    void anotherProgramsCacheGoesBeforeAnyToolchain() throws Exception {
        publishOneMegabyte("12.0.0");
        agent.install("cuda@12.0");
        try (StagingFolder staging = StagingFolder.open(new Store(agent.store))) {
            Files.write(staging.cache("conda-forge").resolve("package"), new byte[MEGABYTE]);
            assertThat(agent.toolchains().prune(Duration.ofDays(1), 1_500_000).freedBytes())
                    .isZero();
        }
        assertThat(agent.toolchains().prune(Duration.ofDays(1), 3_000_000).freedBytes())
                .isZero();
        assertThat(agent.toolchains().prune(Duration.ofDays(1), 1_500_000).freedBytes())
                .isEqualTo(MEGABYTE);
        assertThat(stored()).containsExactly("12.0.0");
    }

    @Test
    void aHoldThatIsNeverReleasedLapses() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.toolchains().install(Agent.request("cuda@12.1"), Hold.named("crashed"));
        for (Path hold : Folders.list(agent.store.resolve("holds"))) {
            age(hold, Hold.LAPSES_AFTER.plusMinutes(1));
        }
        pruneAll();
        assertThat(stored()).isEmpty();
    }

    @Test
    void aDamagedReceiptIsInstalledAfresh() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Path home = agent.home("cuda@12.1.1");
        Path receipt = home.resolve(Receipt.FILE);
        assertThat(receipt).content().contains("\"format\" : 1");
        for (String damage : List.of("", "{\"format\": 1", "{\"format\": 1}")) {
            Folders.makeWritable(receipt);
            Files.writeString(receipt, damage);
            assertThat(stored()).isEmpty();
            assertThat(agent.home("cuda@12.1.1")).isEqualTo(home);
        }
        assertThat(stored()).containsExactly("12.1.1");
    }

    @Test
    void aStoreThatCannotBeWrittenIsNamed() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Files.writeString(agent.store, "a file");
        agent.assertRefused("cuda@12.1.1", agent.store + " cannot be written");
    }

    @Test
    void pruningAFolderThatIsNoStoreLeavesItsFilesAlone() throws Exception {
        agent.store = agent.root;
        List<Path> own = List.of(
                agent.write("work/notes.txt", ""),
                agent.write("archives/2019.zip", ""),
                agent.write("caches/pip/a", ""),
                agent.write("holds/a", ""));
        agent.nvidia.standIn("12.1.1");
        agent.install("cuda@12.1.1");
        pruneAll();
        assertThat(own).allMatch(Files::exists);
    }

    @Test
    void aVolumeThatIsTooSmallIsNamedBeforeAnyDownload() throws Exception {
        agent.nvidia.standIn("12.1.1");
        String path = "cuda/redistrib_12.1.1.json";
        String manifest = new String(agent.mirror.get(path), StandardCharsets.UTF_8);
        agent.mirror.put(path, manifest.replaceAll("\"size\": \"\\d+\"", "\"size\": \"1000000000000000\""));
        agent.assertRefused("cuda@12.1.1", "Not enough disk space", "needs at least 6000000.0 GB", "is free");
        assertThat(agent.drainRequests()).containsExactly(path);

        agent.mirror.put(path, manifest);
        assertThat(agent.home("cuda@12.1.1")).isDirectory();
    }

    @Test
    void progressIsNotRepeatedWhileNothingArrives() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.mirror.fail("cuda_nvcc", 1, (exchange, normal) -> {
            // Long enough for two reports.
            Thread.sleep(6500);
            normal.send(Integer.MAX_VALUE);
        });
        agent.install("cuda@12.1.1");
        assertThat(agent.log).anyMatch(line -> line.startsWith("Downloaded ")).doesNotHaveDuplicates();
    }
}
