package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plans ROCm 7.14 from an index that is rebuilt from two real lists: TheRock's of all packages and what each needs, and
 * a project's lock file, which has the cards, and the names and checksums that AMD published.
 */
class CoreCorpusTest {
    private static final String RELEASE = "7.14";

    @RegisterExtension
    final Agent agent = new Agent();

    private final Map<String, JsonNode> listed = new TreeMap<>();
    private final Map<String, JsonNode> locked = new TreeMap<>();
    private final List<String> stanzas = new ArrayList<>();

    @BeforeEach
    void serveTheIndex() throws IOException {
        Path lists = Checkout.corpus().resolve("rocm-today");
        assumeTrue(Files.isDirectory(lists), "no corpus");
        ObjectMapper json = new ObjectMapper();
        each(json.readTree(lists.resolve("therock-linux-packages.json").toFile()))
                .filter(entry -> !entry.has("DisablePackaging"))
                .forEach(entry -> listed.put(entry.path("Package").asText(), entry));
        each(json.readTree(lists.resolve("rocm-7.14.0-apt.lock.json").toFile()).path("packages"))
                .forEach(entry -> locked.put(entry.path("name").asText(), entry));
        List<String> cards = locked.keySet().stream()
                .filter(name -> name.startsWith("amdrocm-blas7.14-"))
                .map(name -> name.replaceFirst(".*-", "-"))
                .toList();
        listed.keySet().forEach(name -> describe(name, cards));
        agent.mirror.put(
                "rocm/packages-multi-arch/ubuntu2204/dists/stable/main/binary-amd64/Packages",
                String.join("\n", stanzas));
    }

    /** What is not for one card depends on nothing that is split. */
    private void describe(String name, List<String> cards) {
        List<String> needs = each(listed.get(name).path("DEBDepends"))
                .map(JsonNode::asText)
                .filter(listed::containsKey)
                .toList();
        Stream<String> common = needs.stream().filter(other -> !isSplit(other)).map(other -> deb(other, ""));
        if (!isSplit(name)) {
            stanza(deb(name, ""), common);
            return;
        }
        stanza(deb(name + "-host", ""), common);
        stanza(deb(name, ""), cards.stream().map(card -> deb(name, card)));
        for (String card : cards) {
            Stream<String> below = needs.stream().filter(this::isSplit).map(other -> deb(other, card));
            stanza(deb(name, card), Stream.concat(Stream.of(deb(name + "-host", "")), below));
        }
    }

    private boolean isSplit(String name) {
        JsonNode entry = listed.get(name);
        return locked.containsKey(deb(name + "-host", ""))
                || entry.path("Gfxarch").asText().equals("True")
                        && (entry.has("Metapackage") || !name.endsWith("-devel"));
    }

    private static String deb(String name, String card) {
        return name.replaceFirst("-devel$", "-dev") + RELEASE + card;
    }

    private void stanza(String name, Stream<String> needs) {
        String sha256 =
                locked.containsKey(name) ? locked.get(name).path("sha256").asText() : "0".repeat(64);
        stanzas.add(
                "Package: %1$s\nVersion: %2$s\nDepends: %3$s\nFilename: pool/main/%1$s_%2$s_amd64.deb\nSize: 1\nSHA256: %4$s\n"
                        .formatted(name, "7.14.0-3", String.join(", ", needs.toList()), sha256));
    }

    private static Stream<JsonNode> each(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }

    private List<Archive> plan(String components, String cards) throws Exception {
        return agent.plan(ToolchainRequest.parse("rocm@7", List.of(components), List.of(cards)))
                .archives();
    }

    private List<String> names(String components, String cards) throws Exception {
        return plan(components, cards).stream()
                .map(archive -> archive.name().replaceAll("amdrocm-|_.*|7\\.14", ""))
                .toList();
    }

    @Test
    void theCompilerIsSixOfThePublishedFiles() throws Exception {
        assertThat(names("", ""))
                .containsExactlyInAnyOrder("runtime-dev", "runtime", "llvm", "llvm-dev", "base", "sysdeps");
        assertThat(plan("", "")).allSatisfy(archive -> {
            JsonNode real = locked.get(archive.name().replaceFirst("_.*", ""));
            assertThat(real.path("urls").get(0).asText())
                    .isEqualTo(archive.url().replace(agent.amd.url(), "https://repo.amd.com/rocm/"));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"blas", "dnn", "fft", "rccl", "solver", "sparse"})
    void aLibraryHasWhatAptGaveItAndHeadersAndForOneCardNoOthers(String library) throws Exception {
        List<String> apt = each(locked.get(deb("amdrocm-" + library, "")).path("dependencies"))
                .map(entry -> entry.path("name").asText())
                .filter(name -> name.startsWith("amdrocm-"))
                .map(name -> name.replaceAll("amdrocm-|7\\.14", ""))
                .toList();
        assertThat(names(library, "")).containsAll(apt).contains(library + "-dev");
        assertThat(names(library, "gfx942"))
                .filteredOn(name -> !name.endsWith("-dev"))
                .containsExactlyInAnyOrderElementsOf(apt.stream()
                        .filter(name -> !name.matches(".*-gfx(?!942).*"))
                        .toList());
    }

    @Test
    void theLibrariesOfQudaAndZluda() throws Exception {
        assertThat(names("hipblas hipcub hipfft hiprand rocblas rocprim rocrand", "gfx90a"))
                .contains("blas-gfx90a", "hipblas-common-dev", "ccl-dev", "fft-gfx90a", "rand-gfx90a", "rand-dev")
                .noneMatch(name -> name.matches(".*(dnn|rccl|test|gfx(?!90a)).*"));
        assertThat(names("hipblaslt hipfft miopen rocblas rocm-smi rocsolver rocsparse", ""))
                .contains("dnn-dev", "dnn-gfx1100", "dnn-gfx1250", "sparse-dev", "solver-dev", "base");
    }

    @Test
    void rocmDevHasNoLibraryWithKernelsAsBefore() throws Exception {
        assertThat(names("rocm-dev", "")).contains("runtime-dev", "debugger").noneMatch(name -> name.contains("gfx"));
    }

    @Test
    void theSdkForOneCard() throws Exception {
        assertThat(names("rocm-hip-sdk", "gfx1201"))
                .contains("blas-gfx1201", "dnn-dev", "ccl-dev", "rccl-gfx1201", "opencl")
                .noneMatch(name -> name.matches(".*(test|gfx(?!1201)).*"));
    }

    @Test
    void everyPackageOfTheOldRepositoryThatStillExistsHasItsGroup() throws Exception {
        String old = Files.readString(Checkout.corpus().resolve("rocm-apt/Packages-6.3.1-focal"));
        List<String> names = PackageIndex.stanzas(old)
                .map(DebianPackage::name)
                .filter(name -> name.matches(
                                "(roc|hip)(blas|fft|rand|solver|sparse|prim|cub|thrust|wmma|tensor)(lt)?(-dev)?")
                        || name.matches("rocm-(hip|ml|opencl)-(sdk|runtime|libraries)(-dev)?|rocm|rocm-dev|comgr"))
                .distinct()
                .toList();
        assertThat(names).hasSizeGreaterThan(30);
        for (String name : names) {
            assertThat(names(name, "gfx942")).as(name).isNotEmpty();
        }
    }
}
