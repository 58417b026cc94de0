package io.jenkins.plugins.gpuci.plugin.caches;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.Credentials;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.cloudbees.plugins.credentials.domains.Domain;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.EnvVars;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.fixtures.CacheServer;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.branch.BranchSource;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Branches and forks of one project, on short-lived agents that share a real Redis and the path of their root. */
@Tag("toolchains")
class FleetCacheTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private GitRepository repository;
    private WorkflowMultiBranchProject project;
    private Path root;

    @AutoClose
    private CacheServer redis;

    @BeforeEach
    void projectAndStorage() throws Exception {
        redis = CacheServer.redis(controller.newFolder(), "");
        root = controller.newFolder();
        SystemCredentialsProvider.getInstance()
                .setDomainCredentialsMap(Map.of(
                        Domain.global(),
                        List.of(
                                login("writer", CacheServer.WRITER, CacheServer.WRITERS_PASSWORD),
                                login("reader", CacheServer.READER, CacheServer.READERS_PASSWORD))));
        Path yaml = Files.writeString(
                controller.newFolder().resolve("jenkins.yaml"),
                "unclassified: {gpuCompilerCache: {storage: '%s', credentialsId: writer, readCredentialsId: reader}}"
                        .formatted(redis.url()));
        ConfigurationAsCode.get().configure(yaml.toString());

        repository = new GitRepository(controller.newFolder());
        repository.git("init", "--initial-branch=main");
        repository
                .commit("data.txt", "beside the source")
                .commit("word.cpp", word("main"))
                .commit(
                        "main.cpp",
                        """
                        #include <filesystem>
                        #include <fstream>
                        #include <iostream>
                        extern const char *word;
                        int main() {
                            std::ifstream data(std::filesystem::path(__FILE__).replace_filename("data.txt"));
                            std::cout << word << " reads " << data.rdbuf() << std::endl;
                        }""")
                .commit(
                        "CMakeLists.txt",
                        "cmake_minimum_required(VERSION 3.21)\nproject(p CXX)\nset(CMAKE_CXX_STANDARD 17)\n"
                                + "add_executable(say main.cpp word.cpp)")
                .commit(
                        "Jenkinsfile",
                        """
                        @Library('gpu-ci') _
                        gpuPipeline(cells: [[name: 'host']], generator: 'Ninja', test: false, afterTests: {
                            sh 'cd / && "$WORKSPACE/build/say"; env; grep -c "//writer:" "$GPU_CI_CACHE_BLOCK/settings" | sed "s/^/writers: /"'
                        })""");
        project = controller.jenkins().createProject(WorkflowMultiBranchProject.class, "project");
        project.getSourcesList().add(new BranchSource(new Branches(repository)));
    }

    @AfterEach
    void forgetCredentials() {
        SystemCredentialsProvider.getInstance().setDomainCredentialsMap(Map.of());
    }

    private static Credentials login(String id, String user, String password) throws Exception {
        return new UsernamePasswordCredentialsImpl(CredentialsScope.SYSTEM, id, "", user, password);
    }

    private static String word(String word) {
        return "const char *word = \"" + word + "\";";
    }

    private String buildOnNewAgent(String branch, String word) throws Exception {
        controller.removeAgents();
        Folders.delete(root);
        var launcher = controller.rule().createComputerLauncher(new EnvVars("HOME", root.toString()));
        var agent = new DumbSlave("pod-" + branch, root.toString(), launcher);
        controller.jenkins().addNode(agent);
        controller.rule().waitOnline(agent);
        if (!branch.equals("main")) {
            repository.git("checkout", "-b", branch, "main");
            repository.commit("word.cpp", word(word));
        }
        project.scheduleBuild2(0).getFuture().get();
        WorkflowJob job = project.getItem(branch);
        Controller.await(branch + " starts", () -> job.getFirstBuild() != null);
        String log = JenkinsRule.getLog(controller.rule().waitForCompletion(job.getFirstBuild()));
        assertThat(job.getFirstBuild().getResult()).as(log).isEqualTo(Result.SUCCESS);
        assertThat(log)
                .contains(word + " reads beside the source")
                .doesNotContain(CacheServer.READERS_PASSWORD, "it%25e", CacheServer.WRITERS_PASSWORD);
        return log;
    }

    @Test
    void aNewBranchOnANewAgentCompilesOnlyWhatItChangedAndAForkWritesNothing() throws Exception {
        assertThat(buildOnNewAgent("main", "main")).contains("Compiler cache: 0 hits, 2 misses.", "writers: 1");
        String oneChanged = "Compiler cache: 1 hit (1 from the remote storage), 1 miss.";
        assertThat(buildOnNewAgent("fork", "changed"))
                .contains(oneChanged, "writers: 0")
                .doesNotContain("could not always");
        assertThat(buildOnNewAgent("topic", "changed")).contains(oneChanged);
        assertThat(buildOnNewAgent("same", "changed"))
                .contains("Compiler cache: 2 hits (2 from the remote storage), 0 misses.");
    }

    @Test
    void aForkIsNotGivenTheWritersLoginUnderTheOtherName() throws Exception {
        CompilerCacheConfiguration.get().setReadCredentialsId("writer");
        buildOnNewAgent("main", "main");
        assertThat(buildOnNewAgent("fork", "changed")).contains("which no fork is given", "writers: 0");
    }

    @Test
    void credentialsThatAreGoneCostNoResult() throws Exception {
        CompilerCacheConfiguration.get().setCredentialsId("gone");
        assertThat(buildOnNewAgent("main", "main"))
                .contains("without the compiler cache's remote storage. The credentials 'gone' do not exist");
    }
}
