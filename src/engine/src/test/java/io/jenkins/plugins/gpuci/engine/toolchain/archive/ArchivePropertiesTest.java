package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class ArchivePropertiesTest {
    private static final Unpacker UNPACKER = new Unpacker(new Host(Os.LINUX, Path.of("/"), Map.of()));

    private static Arbitrary<String> paths() {
        return Arbitraries.frequency(Tuple.of(4, "a"), Tuple.of(4, "b"), Tuple.of(1, "."), Tuple.of(1, ".."))
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(parts -> String.join("/", parts));
    }

    @Provide
    Arbitrary<List<byte[]>> tangledArchives() {
        Arbitrary<Consumer<Packed>> entry = Combinators.combine(
                        Arbitraries.integers().between(0, 3), paths(), paths())
                .as((type, name, target) ->
                        type == 0 ? tar -> tar.file(name + "/f", target) : tar -> tar.symbolicLink(name, target));
        return entry.list()
                .ofMaxSize(4)
                .map(entries -> {
                    Packed tar = new Packed("");
                    entries.forEach(each -> each.accept(tar));
                    return tar.as("tar");
                })
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    @Property(tries = 300, seed = "20221")
    void noArchivesLeadOutOfTheTree(@ForAll("tangledArchives") List<byte[]> archives) throws Exception {
        Path scratch = Files.createTempDirectory("gpu-ci").toRealPath();
        Path inner = scratch.resolve("1/2/3/4");
        try {
            Tree tree = new Tree(inner.resolve("tree"));
            for (int i = 0; i < archives.size(); i++) {
                try {
                    tree.add(unpack("a.tar", archives.get(i), inner.resolve("archive" + i)), Tree.PathMapping.AS_IS);
                } catch (RefusedArchive refused) {
                    assertThat(refused).hasMessageContaining("leaves the tree");
                }
            }
            tree.finish();
            try (Stream<Path> paths = Files.walk(scratch)) {
                for (Path path : paths.filter(each -> !inner.startsWith(each)).toList()) {
                    assertThat(scratch.relativize(path).toString()).matches("1/2/3/4/(tree|archive\\d)(/.*)?");
                    if (Files.isSymbolicLink(path) && Files.exists(path)) {
                        assertThat(path.toRealPath()).startsWithRaw(tree.root());
                    }
                }
            }
        } finally {
            Folders.delete(scratch);
        }
    }

    @Provide
    Arbitrary<Map<String, byte[]>> files() {
        return Arbitraries.maps(
                        Arbitraries.strings()
                                .withChars("ab .-")
                                .ofMinLength(1)
                                .ofMaxLength(120)
                                .map(name -> "dir/f" + name),
                        Arbitraries.integers().between(0, 70_000).map(Agent::noise))
                .ofMaxSize(3);
    }

    @Provide
    Arbitrary<String> formats() {
        return Arbitraries.of("a.tar.gz", "a.tar.xz", "a.deb");
    }

    @Property(tries = 30, seed = "20222")
    void whatIsPackedComesOut(@ForAll("files") Map<String, byte[]> files, @ForAll("formats") String name)
            throws Exception {
        Packed packed = new Packed("");
        files.forEach(packed::file);
        Path scratch = Files.createTempDirectory("gpu-ci");
        try {
            assertThat(unpack(name, packed.as(name), scratch).files())
                    .containsExactlyInAnyOrderElementsOf(files.keySet());
            files.forEach((path, content) -> assertThat(scratch.resolve(path)).hasBinaryContent(content));
        } finally {
            Folders.delete(scratch);
        }
    }

    @Property(tries = 200, seed = "20223")
    void damageIsAnIoFailureNeverACrash(@ForAll("formats") String name, @ForAll int position, @ForAll byte value)
            throws Exception {
        byte[] bytes = new Packed("top/")
                .file("file", "text")
                .symbolicLink("link", "file")
                .as(name);
        bytes[Math.floorMod(position, bytes.length)] = value;
        Path scratch = Files.createTempDirectory("gpu-ci");
        try {
            assertThat(catchThrowable(() -> unpack(name, bytes, scratch)))
                    .matches(thrown -> thrown == null || thrown instanceof IOException);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static Unpacked unpack(String name, byte[] bytes, Path folder) throws Exception {
        return UNPACKER.unpack(Archive.at(name, (long) bytes.length, null), new ByteArrayInputStream(bytes), folder);
    }
}
