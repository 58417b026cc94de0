package io.jenkins.plugins.gpuci.plugin;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.members;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

class PluginArchitectureTest {
    static final JavaClasses PLUGIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.jenkins.plugins.gpuci.plugin");

    /** The settings, which administrators' scripts and other plugins may build. */
    private static final Set<String> API = Set.of(
            "Cluster",
            "ClusterConfiguration",
            "ClusterDescriptor",
            "CudaInstallation",
            "CompilerCacheConfiguration",
            "DeclaredCard",
            "DetectionConfiguration",
            "GpuBuildWrapper",
            "GpuNodeProperty",
            "KubernetesCluster",
            "OpenClInstallation",
            "PinnedChecksum",
            "PodStore",
            "RocmInstallation",
            "SharingConfiguration",
            "SharingRule",
            "SlurmCluster",
            "ToolchainBuildWrapper",
            "ToolchainConfiguration",
            "ToolchainInstallation",
            "ToolchainInstaller",
            "ToolchainMirror");

    @Test
    void packagesFormNoCycle() {
        slices().matching("..gpuci.plugin.(**)").should().beFreeOfCycles().check(PLUGIN);
    }

    @Test
    void onlyLeasesChangesTheScheduler() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Leases.class)
                .should()
                .dependOnClassesThat(belongToAnyOf(Scheduler.class))
                .check(PLUGIN);
    }

    @Test
    void aLeaseEndsInOnePlace() {
        methods()
                .that()
                .haveFullNameMatching(".*\\.(Leases\\.release|LeaseListener\\.onEnded)\\(.*")
                .should()
                .onlyBeCalled()
                .byClassesThat()
                .haveSimpleName("HandOvers")
                .check(PLUGIN);
    }

    /** Cancelling what these return interrupts the agent's thread, as {@code AgentCalls} explains. */
    @Test
    void nothingCanCancelACallToAnAgent() {
        noClasses()
                .should()
                .callMethodWhere(target(nameMatching("submit|invokeAll|invokeAny|shutdownNow|callAsync|actAsync")))
                .orShould()
                .callMethodWhere(target(owner(assignableTo(FutureTask.class))).and(target(name("cancel"))))
                .check(PLUGIN);
    }

    @Test
    void whatIsPublicIsApiOrRestricted() {
        classes()
                .that(describe("are not API", type -> !API.contains(type.getSimpleName())))
                .and()
                .areTopLevelClasses()
                .and()
                .arePublic()
                .should()
                .beAnnotatedWith(Restricted.class)
                .check(PLUGIN);
    }

    @Test
    void dataBindingCanReachItsMembers() {
        members()
                .that()
                .areAnnotatedWith(DataBoundConstructor.class)
                .or()
                .areAnnotatedWith(DataBoundSetter.class)
                .should()
                .bePublic()
                .andShould()
                .beDeclaredInClassesThat()
                .arePublic()
                .check(PLUGIN);
    }
}
