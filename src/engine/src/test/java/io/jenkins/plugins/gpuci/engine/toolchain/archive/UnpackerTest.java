package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest {
    private static final String CUDA = "cuda@12.1.1";

    @RegisterExtension
    final Agent agent = new Agent();

    private void publish(String component, Consumer<Packed> contents) {
        agent.nvidia.component("12.1.1", component, NvidiaLayout.LINUX, contents);
    }

    private Unpacked unpack(String name, byte[] bytes) throws Exception {
        return new Unpacker(agent.host())
                .unpack(
                        Archive.at(name, (long) bytes.length, null),
                        new ByteArrayInputStream(bytes),
                        agent.root.resolve("out"));
    }

    static Stream<Packed> escapes() {
        return Stream.of(
                new Packed("").file("../escaped", ""),
                new Packed("").file("top/../../escaped", ""),
                new Packed("").file("/escaped", ""),
                new Packed("").file("..\\escaped", ""),
                new Packed("").file("C:/escaped", ""),
                new Packed("").symbolicLink("top/link", "../../escaped"),
                new Packed("").symbolicLink("top/link", "/escaped"),
                new Packed("").hardLink("top/link", "../escaped"));
    }

    @ParameterizedTest
    @MethodSource("escapes")
    void refusesAnEntryOrLinkThatLeavesTheTree(Packed archive) throws Exception {
        agent.nvidia.standIn("12.1.1").publish("12.1.1", "cuda_cccl", NvidiaLayout.LINUX, archive.as("xz"));
        agent.assertRefused(CUDA, "Refusing cuda_cccl", "leaves the tree");
        assertThat(agent.sh("find . -name escaped")).isEmpty();
    }

    @Test
    void refusesAZipEntryThatLeavesTheTree() throws Exception {
        agent.os = Os.WINDOWS;
        agent.nvidia
                .standIn("12.1.1")
                .component("12.1.1", "cuda_cccl", NvidiaLayout.WINDOWS, zip -> zip.file("../../escaped", ""));
        agent.assertRefused(CUDA, "leaves the tree");
    }

    @Test
    void oneArchiveCannotLeadOutThroughTheLinkOfAnother() throws Exception {
        agent.nvidia.standIn("12.1.1");
        publish("cuda_cudart", archive -> archive.symbolicLink("a/b/up", "../.."));
        publish("cuda_cccl", archive -> archive.symbolicLink("a/b/up/out", "../../..")
                .file("a/b/up/file", ""));
        Path home = agent.home(CUDA);
        assertThat(home.resolve("a/b/up/out").toRealPath()).isEqualTo(home);
        assertThat(home.resolve("file")).doesNotExist();
    }

    @Test
    void refusesAnArchiveThatUnpacksPastItsLimit() throws Exception {
        TarArchiveEntry huge = new TarArchiveEntry("top/zeros");
        huge.setSize(5_000_000_000L);
        byte[] header = new byte[512];
        huge.writeEntryHeader(header);
        assertThatThrownBy(() -> unpack("bomb.tar", header)).hasMessageContaining("more than its limit of 100 MB");
    }

    @Test
    void countsWhatIsReadNotWhatIsStated() throws Exception {
        EntryWriter writer = new EntryWriter("bomb.zip", agent.root, 1000);
        writer.file("a", 1, false, new ByteArrayInputStream(new byte[600]));
        assertThatThrownBy(() -> writer.file("b", 1, false, new ByteArrayInputStream(new byte[600])))
                .hasMessageContaining("limit of 1 kB");
    }

    @Test
    void namesAnArchiveThatIsNotOne() throws Exception {
        agent.nvidia.standIn("12.1.1").publish("12.1.1", "cuda_cccl", NvidiaLayout.LINUX, Agent.noise(999));
        agent.assertRefused(CUDA, "cuda_cccl", "could not be unpacked");
    }

    @Test
    @Tag("toolchains")
    void theXzProgramUnpacksAnArchiveAndRefusesWhatIsNone() throws Exception {
        assertThat(agent.sh("xz --version")).startsWith("xz");
        agent.nvidia.standIn("12.4.1");
        assertThat(agent.home("cuda@12.4.1").resolve("bin/nvcc")).isExecutable();
        namesAnArchiveThatIsNotOne();
    }

    @Test
    void needsNoXzProgram() throws Exception {
        agent.variables.put("PATH", "");
        agent.nvidia.standIn("12.1.1");
        assertThat(agent.home(CUDA).resolve("bin/nvcc")).isExecutable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"data.tar", "data.tar.gz", "data.tar.xz", "data.tar.zst"})
    void readsEveryPayloadOfADebianPackage(String payload) throws Exception {
        Packed files = new Packed("./")
                .script("opt/tool", "")
                .hardLink("opt/same", "./opt/tool")
                .symbolicLink("usr/link", "/opt/same");
        byte[] bytes = payload.endsWith("zst") ? Zstd.compress(files.as("tar")) : files.as(payload);
        Unpacked unpacked = unpack("a.deb", Packed.deb(payload, bytes));
        assertThat(unpacked.folder().resolve("opt/same")).isExecutable();
        assertThat(unpacked.links()).isEqualTo(Map.of("usr/link", "opt/same"));
    }
}
