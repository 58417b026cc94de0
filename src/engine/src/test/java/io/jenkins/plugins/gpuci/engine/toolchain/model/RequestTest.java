package io.jenkins.plugins.gpuci.engine.toolchain.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
    @ParameterizedTest
    @ValueSource(strings = {"12.1", "v12.1", "V12.1", " 12.1 ", "12.1\r\n", "\u00a012.1", "\uFEFF12.1"})
    void aVersionAsTypedIsTheCleanOne(String typed) throws Exception {
        assertThat(ToolchainRequest.of(Kind.CUDA, typed).version()).isEqualTo("12.1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cublas,nvrtc", "cublas nvrtc", " cuBLAS ,\r\n nvrtc,\n", "nvrtc;cublas;nvrtc"})
    void aListAsTypedIsTheCleanOne(String typed) throws Exception {
        assertThat(ToolchainRequest.of(Kind.CUDA, "12", List.of(typed), List.of())
                        .components())
                .containsExactly("cublas", "nvrtc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../12", "12,1", "12.", "12.1.1.1", "12;id", "$(id)", "12\n13", "99999999999", "12.x"})
    void refusesAVersionThatIsNotPlain(String typed) {
        assertThatThrownBy(() -> ToolchainRequest.of(Kind.CUDA, typed))
                .hasMessageContaining("MAJOR.MINOR.PATCH")
                .hasMessageNotContaining("\n");
    }

    @Test
    void aRefusalSuggestsNoOtherKindsVersion() {
        assertThatThrownBy(() -> ToolchainRequest.of(Kind.ROCM, "6.x")).hasMessageNotContaining("12");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../cublas", "a/b", "--channel", "$(id)", "a..b", "cublas=1", "other::cublas", "*"})
    void refusesAComponentThatIsNotPlain(String typed) {
        assertThatThrownBy(() -> ToolchainRequest.of(Kind.CUDA, "12", List.of(typed), List.of()))
                .hasMessageContaining("not a plain name");
    }

    @ParameterizedTest
    @CsvSource({"50GB, 50000000000", "' 1.5 gb', 1500000000", "2GiB, 2147483648", "500M, 500000000", "0, 0"})
    void readsSizes(String typed, long bytes) throws Exception {
        assertThat(Sizes.parse(typed)).isEqualTo(bytes);
    }

    @Test
    void aSizeNeedsItsUnit() {
        assertThatThrownBy(() -> Sizes.parse("50")).hasMessageContaining("a number and a unit");
    }

    @Test
    void whatCrossesToAnAgentIsSerializable() throws Exception {
        Environment environment = new Environment(Kind.CUDA, Os.LINUX, Map.of("A", "b"), Map.of("PATH", List.of("/c")));
        List<Object> sent = List.of(
                ToolchainRequest.of(Kind.CUDA, "12"),
                Hold.named("job#1"),
                ToolchainSettings.defaults()
                        .withMirror(Kind.CUDA, Mirror.of("http://a:b@localhost/"))
                        .withProxy(new ProxyServer("localhost", 1, List.of("a"), null)),
                new Toolchain(
                        Kind.CUDA, "12.1.1", Source.VENDOR, "/c", List.of(Archive.at("a/b", 1L, null)), environment));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(sent);
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(sent);
    }

    @Property(tries = 300, seed = "1201")
    void aVersionSurvivesPrintingAndIsIncludedByItsPrefixes(
            @ForAll @Size(max = 3) List<@IntRange(max = 3000) Integer> parts) throws Exception {
        Version version = new Version(parts);
        assertThat(Version.parse(version.toString())).isEqualTo(version);
        IntStream.rangeClosed(0, 3)
                .forEach(count ->
                        assertThat(version.first(count).includes(version)).isTrue());
    }

    @Property(tries = 300, seed = "1202")
    void versionsAreOrderedByNumberNotByText(
            @ForAll @IntRange(max = 200) int left, @ForAll @IntRange(max = 200) int right) throws Exception {
        Version first = Version.parse("12." + left);
        assertThat(Integer.signum(first.compareTo(Version.parse("12." + right))))
                .isEqualTo(Integer.compare(left, right));
        assertThat(first.includes(Version.of(12, right, 1))).isEqualTo(left == right);
    }

    @Provide
    Arbitrary<String> nearVersions() {
        return Arbitraries.strings().withChars("0123..v /\n-٣").ofMaxLength(9);
    }

    @Property(tries = 1000, seed = "1203")
    void anyTextIsAPlainVersionOrRefusedInOneLine(@ForAll("nearVersions") String text) {
        try {
            assertThat(Version.parse(text).toString()).matches("[0-9]+(\\.[0-9]+){0,2}");
        } catch (GpuCiException refused) {
            assertThat(refused.getMessage()).hasLineCount(1);
        }
    }
}
