package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import hudson.slaves.NodeProperty;
import hudson.tools.ToolInstaller;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.caches.CompilerCacheConfiguration;
import io.jenkins.plugins.gpuci.plugin.clusters.Cluster;
import io.jenkins.plugins.gpuci.plugin.clusters.ClusterConfiguration;
import io.jenkins.plugins.gpuci.plugin.clusters.kubernetes.KubernetesCluster;
import io.jenkins.plugins.gpuci.plugin.clusters.slurm.SlurmCluster;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.beans.Introspector;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jenkins.model.GlobalConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kohsuke.stapler.ClassDescriptor;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Holds settings.md against the classes that Jenkins binds settings to. */
class SettingsReferenceTest {
    /** The headings whose tables together give the keys of some classes. */
    private static final Map<List<String>, List<Class<?>>> SECTIONS = Map.of(
            List.of("Toolchains"), List.of(ToolchainConfiguration.class, ToolchainInstaller.class),
            List.of("Compiler cache"), List.of(CompilerCacheConfiguration.class),
            List.of("Sharing rules"), List.of(SharingConfiguration.class),
            List.of("Detection"), List.of(DetectionConfiguration.class),
            List.of("Nodes"), List.of(GpuNodeProperty.class),
            List.of("Clusters", "Slurm"), List.of(ClusterConfiguration.class, SlurmCluster.class),
            List.of("Clusters", "Kubernetes"), List.of(ClusterConfiguration.class, KubernetesCluster.class));

    private static final Pattern PROPERTY_READ = Pattern.compile(
            "\\b(?:SystemProperties\\.\\w+|System\\.getProperty|Boolean\\.getBoolean|Integer\\.getInteger|Long\\.getLong)"
                    + "\\(\\s*((?:\\w+\\.class\\.getName\\(\\) \\+ )?[^,)]+)");

    static Stream<List<String>> sections() {
        return SECTIONS.keySet().stream();
    }

    @ParameterizedTest
    @MethodSource("sections")
    void aSectionHasExactlyTheKeysOfItsClasses(List<String> headings) throws IOException {
        List<String> listed = new ArrayList<>();
        for (String heading : headings) {
            listed.addAll(listedUnder(heading));
        }
        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(SECTIONS.get(headings).stream()
                        .flatMap(type -> keys(type).stream())
                        .toList());
    }

    @Test
    void everyClassOfSettingsHasASection() {
        Stream<Class<?>> settings = PluginArchitectureTest.PLUGIN.stream()
                .filter(type -> Stream.of(
                                GlobalConfiguration.class, NodeProperty.class, ToolInstaller.class, Cluster.class)
                        .anyMatch(type::isAssignableTo))
                .<Class<?>>map(JavaClass::reflect)
                .filter(type -> !Modifier.isAbstract(type.getModifiers()));
        assertThat(settings)
                .hasSameElementsAs(
                        SECTIONS.values().stream().flatMap(List::stream).toList());
    }

    @Test
    void everySystemPropertyIsListedButThoseOfJava() throws IOException {
        List<String> read = new ArrayList<>();
        for (String module : List.of("engine", "plugin", "cli")) {
            try (Stream<Path> files = Files.walk(Checkout.root().resolve("src/" + module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String source = Files.readString(file);
                    PROPERTY_READ.matcher(source).results().forEach(call -> read.add(valueOf(call.group(1), source)));
                }
            }
        }
        read.removeIf(name -> name.matches("(java|os|user)\\..*"));
        assertThat(listedUnder("System properties")).hasSameElementsAs(read);
    }

    /** The value of a literal, of a constant in this source, or of its class's name with a literal after it. */
    private static String valueOf(String expression, String source) {
        if (!expression.contains("\"")) {
            return first(Pattern.quote(expression) + " =\\s+\"(.+?)\"", source);
        }
        String literal = first("\"(.+)\"", expression);
        return expression.startsWith("\"")
                ? literal
                : first("package (.+);", source) + "." + first("(\\w+)", expression) + literal;
    }

    private static String first(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("Nothing matches " + pattern))
                .group(1);
    }

    private static List<String> listedUnder(String heading) throws IOException {
        return Files.readString(Checkout.root().resolve("docs/reference/settings.md"))
                .split("## " + heading + "\n")[1]
                .lines()
                .takeWhile(line -> !line.startsWith("#"))
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.split("`")[1])
                .toList();
    }

    private static List<String> keys(Class<?> type) {
        List<String> keys = new ArrayList<>();
        boundConstructor(type)
                .ifPresent(constructor -> keys.addAll(List.of(ClassDescriptor.loadParameterNames(constructor))));
        for (Method setter : type.getMethods()) {
            if (setter.isAnnotationPresent(DataBoundSetter.class)) {
                String key = Introspector.decapitalize(setter.getName().substring("set".length()));
                keys.add(key);
                keys.addAll(keysWithin(key, setter.getGenericParameterTypes()[0]));
            }
        }
        return keys;
    }

    private static List<String> keysWithin(String key, Type value) {
        if (value instanceof ParameterizedType list) {
            return keysWithin(key + "[]", list.getActualTypeArguments()[0]);
        }
        return value instanceof Class<?> type && boundConstructor(type).isPresent()
                ? keys(type).stream().map(inner -> key + "." + inner).toList()
                : List.of();
    }

    private static Optional<Constructor<?>> boundConstructor(Class<?> type) {
        return Stream.of(type.getConstructors())
                .filter(constructor -> constructor.isAnnotationPresent(DataBoundConstructor.class))
                .findFirst();
    }
}
