package io.jenkins.plugins.gpuci.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.jenkins.plugins.gpuci.engine", "io.jenkins.plugins.gpuci.cli");

    @Test
    void neitherEngineNorCliKnowsJenkinsOrThePlugin() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("hudson..", "jenkins..", "org.jenkinsci..", "org.kohsuke..", "..gpuci.plugin..")
                .check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoCommandLine() {
        noClasses()
                .that()
                .resideInAPackage("..gpuci.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..gpuci.cli..", "picocli..", "..groovy..")
                .check(PRODUCT);
    }

    @Test
    void theWingsHaveJustTheArrowsThatTheManualDraws() throws IOException {
        Set<String> drawn = Pattern.compile("(?m)^ +(\\w+) --> (.*)")
                .matcher(Files.readString(Checkout.root().resolve("docs/architecture.md")))
                .results()
                .flatMap(line -> Stream.of(line.group(2).split(" & ")).map(used -> line.group(1) + " --> " + used))
                .collect(Collectors.toSet());
        Set<String> found = new TreeSet<>();
        for (JavaClass type : PRODUCT) {
            for (Dependency use : type.getDirectDependenciesFromSelf()) {
                wingOf(type).ifPresent(from -> wingOf(use.getTargetClass())
                        .filter(to -> !to.equals(from))
                        .ifPresent(to -> found.add(from + " --> " + to)));
            }
        }
        assertThat(found).isEqualTo(drawn);
        assertThat(PRODUCT.stream().flatMap(type -> wingOf(type).stream()).distinct())
                .containsExactlyInAnyOrder("card", "lease", "toolchain", "cell", "cluster", "host");
    }

    private static Optional<String> wingOf(JavaClass type) {
        return Pattern.compile("gpuci\\.engine\\.(\\w+)")
                .matcher(type.getPackageName())
                .results()
                .map(wing -> wing.group(1))
                .findFirst();
    }

    @Test
    void packagesFormNoCycle() {

        // Each package is a slice of its own, so that none can depend on a parent that depends on it.
        slices().matching("..gpuci.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void jenkinsFindsOnlyTheLibraryAndTheAgentScriptToCopyUnderSrc() {
        assertThat(FileSets.match(Checkout.root(), "src/**/*.groovy", "src/gpuci/, src/*/target/, src/*/work/"))
                .singleElement()
                .asString()
                .endsWith("GpuAgentScript.groovy");
    }

    @Test
    void everyLibraryStepHasItsHelp() {
        Path vars = Checkout.root().resolve("vars");
        assertThat(FileSets.match(vars, "*.groovy", "")).isNotEmpty().allSatisfy(step -> assertThat(
                        vars.resolve(step.replace(".groovy", ".txt")))
                .isNotEmptyFile());
    }

    @Test
    void onlyTheListOfVendorsKnowsTheirImplementations() {
        for (Vendor vendor : Vendor.values()) {
            String own = "..engine.card." + vendor.id();
            noClasses()
                    .that()
                    .resideOutsideOfPackage(own)
                    .and()
                    .doNotBelongToAnyOf(CardVendors.class)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(PRODUCT);
            // CUDA's own advice is about NVIDIA's driver.
            noClasses()
                    .that()
                    .resideOutsideOfPackages(own, "..engine.toolchain.cuda")
                    .and()
                    .doNotBelongToAnyOf(Vendor.class)
                    .should()
                    .accessField(Vendor.class, vendor.name())
                    .check(PRODUCT);
        }
        assertThat(CardVendors.ALL)
                .extracting(each -> each.vocabulary().vendor())
                .containsExactlyInAnyOrder(Vendor.values());
    }
}
