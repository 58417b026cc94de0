package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackageIndexTest {
    private static PackageIndex parse(String text) {
        return new PackageIndex(PackageIndex.stanzas(text));
    }

    @Test
    void readsAlternativesFoldedFieldsAndProvidedNames() {
        PackageIndex index = parse(
                """
                Package: a
                Depends: libc6 (>= 2.3), x|b (= 1:2~3),
                 virtual:any
                Description: text
                 Depends: d

                Package: b

                Package: c
                Provides: virtual (= 1)

                Package: d
                """
                        .replace("\n", "\r\n"));
        PackageIndex.Closure closure = index.closure(List.of(index.find("a").orElseThrow()), DebianPackage::recommends);
        assertThat(closure.packages()).extracting(DebianPackage::name).containsExactly("a", "b", "c");
        assertThat(closure.external()).containsExactly(List.of("libc6"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../a.deb", "/a.deb", "pool/a.deb?x", "", "http://localhost/a.deb"})
    void refusesAFileOutsideTheRepository(String path) {
        DebianPackage stanza =
                new DebianPackage(Map.of("package", "a", "filename", path, "size", "1", "sha256", "0".repeat(64)));
        assertThatThrownBy(() -> stanza.archive("http://localhost/")).hasMessageContaining("no usable file name");
    }

    @Provide
    Arbitrary<List<Set<Integer>>> graphs() {
        return Arbitraries.integers()
                .between(0, 11)
                .set()
                .ofMaxSize(3)
                .list()
                .ofMinSize(1)
                .ofMaxSize(10);
    }

    @Property(tries = 300, seed = "622")
    void aClosureIsExactlyWhatIsReachable(@ForAll("graphs") List<Set<Integer>> depends) {
        PackageIndex index = parse(IntStream.range(0, depends.size())
                .mapToObj(i -> "Depends: "
                        + depends.get(i).stream()
                                .map(to -> "p" + to + " (>= 1)")
                                .collect(Collectors.joining(", ")) + "\nPackage: p" + i + "\n")
                .collect(Collectors.joining("\n")));
        Set<Integer> reachable = new HashSet<>(Set.of(0));
        for (int round = 0; round < depends.size(); round++) {
            Set.copyOf(reachable).stream()
                    .filter(i -> i < depends.size())
                    .forEach(i -> reachable.addAll(depends.get(i)));
        }
        PackageIndex.Closure closure =
                index.closure(List.of(index.find("p0").orElseThrow()), DebianPackage::recommends);
        assertThat(Stream.concat(
                        closure.packages().stream().map(DebianPackage::name),
                        closure.external().stream().flatMap(List::stream)))
                .containsExactlyInAnyOrderElementsOf(
                        reachable.stream().map(i -> "p" + i).toList());
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "Package:", "Depends:", "Provides:", " a", "b", "|", ",", "(", "\n", "\n\n", ":", "<html>")
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 500, seed = "623")
    void anyTextIsReadWithoutACrash(@ForAll("scraps") String text) {
        PackageIndex index = parse(text);
        List<DebianPackage> all = index.names().stream()
                .map(name -> index.find(name).orElseThrow())
                .toList();
        assertThat(index.closure(all, DebianPackage::recommends).packages()).hasSameSizeAs(all);
    }
}
