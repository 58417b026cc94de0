package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ManifestTest {
    private static final String BASE = "http://localhost/cuda/";
    private static final String ENTRY = "\"%s\": {\"linux-x86_64\": {\"relative_path\": \"a/b.tar.xz\", \"sha256\": \""
            + "a".repeat(64) + "\", \"size\": \"12\"}}";
    private static final String WHOLE = Stream.of("cuda_nvcc", "cuda_cudart", "cuda_cccl")
            .map(ENTRY::formatted)
            .collect(Collectors.joining(",", "{\"release_date\": \"2023\", ", "}"));

    @Provide
    Arbitrary<String> damaged() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, WHOLE.length()),
                        Arbitraries.integers().between(0, 12),
                        Arbitraries.of("", "/../", "\"", "{}", "[", "null", "-", "?", " ", "9".repeat(30)))
                .as((at, cut, text) ->
                        WHOLE.substring(0, at) + text + WHOLE.substring(Math.min(WHOLE.length(), at + cut)));
    }

    @Property(tries = 1000, seed = "1211")
    void aDamagedManifestGivesSoundArchivesOrAReason(@ForAll("damaged") String text) {
        try {
            assertThat(Manifest.parse(text, BASE, Version.of(12, 1, 1), Platform.LINUX_X86_64)
                            .select(List.of())
                            .values())
                    .hasSize(3)
                    .allSatisfy(archive -> {
                        assertThat(URI.create(archive.url()).normalize().toString())
                                .startsWith(BASE);
                        assertThat(archive.sha256()).matches("[0-9a-f]{64}");
                        assertThat(archive.size()).isPositive();
                    });
        } catch (Unavailable reason) {
            assertThat(reason.getMessage()).hasLineCount(1);
        }
    }
}
