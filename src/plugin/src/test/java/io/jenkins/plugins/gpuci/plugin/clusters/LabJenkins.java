package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The packaged plugin in the lab, configured as code for one cluster. Its only agent, {@code login}, takes no builds. */
final class LabJenkins implements AutoCloseable {
    final JenkinsProcess process;

    private final Vendors vendors = new Vendors();
    private final Path folder;
    private final Path settings;
    private int names;

    LabJenkins(LabCluster cluster, Path folder) throws Exception {
        this.folder = folder;
        process = new JenkinsProcess(folder, LabCluster.ADDRESS);
        settings = Files.writeString(
                folder.resolve("jenkins.yaml"),
                """
                jenkins:
                  numExecutors: 0
                  quietPeriod: 0
                  nodes:
                    - permanent: {name: login, mode: EXCLUSIVE, remoteFS: %s/login, launcher: inbound}
                %s
                unclassified:
                  location: {url: '%s'}
                  gpuToolchains:
                    downloadOnController: true
                    mirrors: [{kind: cuda, url: '%s'}, {kind: rocm, url: '%s'}, {kind: opencl, url: '%s'}]
                  gpuSharing:
                    rules: [{path: limited, maxCards: 3}, {path: single, maxCards: 1}, {path: urgent, priority: 10}]
                  gpuClusters:
                    clusters:
                      -
                %s
                %s"""
                        .formatted(
                                folder,
                                cluster.jenkinsSettings(process.url()).indent(2),
                                process.url(),
                                vendors.mirrors().get("cuda"),
                                vendors.mirrors().get("rocm"),
                                vendors.mirrors().get("opencl"),
                                cluster.settings(folder).indent(8),
                                cluster.otherSettings()));
        start();
        var variables = new HashMap<>(new FakeGpuMachine(folder.resolve("login-machine")).environment());
        variables.putAll(cluster.loginVariables());
        process.connect("login", variables);
        Controller.await(
                "the cluster is surveyed", () -> !cluster().path("kinds").isEmpty());
    }

    void start() throws Exception {
        process.start(Map.of("CASC_JENKINS_CONFIG", settings.toString()));
    }

    JsonNode cluster() throws Exception {
        return process.json("gpus/").at("/clusters/0");
    }

    /** Starts a build of a new job, in a CMake project whose one test opens its cards. Returns its address. */
    String build(String jenkinsfile) throws Exception {
        return again(job(null, jenkinsfile));
    }

    String job(String inFolder, String jenkinsfile) throws Exception {
        String name = "job-" + ++names;
        Path project = Files.createDirectory(folder.resolve(name));
        Files.writeString(
                project.resolve("CMakeLists.txt"),
                """
                cmake_minimum_required(VERSION 3.23)
                project(cards NONE)
                enable_testing()
                add_test(NAME opens COMMAND use-card 1)
                """);
        Files.writeString(
                project.resolve("Jenkinsfile"),
                jenkinsfile.contains("@Library") ? jenkinsfile : "@Library('gpu-ci') _\n" + jenkinsfile);
        return job(inFolder, name, GpuCiLibrary.commit(project, Files.createDirectory(folder.resolve(name + ".git"))));
    }

    String job(String inFolder, String name, String repository) throws Exception {
        String url = process.groovy(
                """
                import com.cloudbees.hudson.plugins.folder.Folder
                import hudson.plugins.git.*
                def name = '%s'
                def parent = name == 'null' ? Jenkins.get() : Jenkins.get().getItem(name) ?: Jenkins.get().createProject(Folder, name)
                def job = parent.createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, '%s')
                def scm = new GitSCM(GitSCM.createRepoList('%s', null), [new BranchSpec('*/ma*')], null, null, [])
                job.definition = new org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition(scm, 'Jenkinsfile')
                print job.url"""
                        .formatted(inFolder, name, repository));
        assertThat(url).endsWith(name + "/");
        return url;
    }

    String again(String job) throws Exception {
        String build = job + process.json(job).path("nextBuildNumber").asInt() + "/";
        boolean hasParameters = process.get(job + "api/json").contains("parameterDefinitions");
        process.post(job + (hasParameters ? "buildWithParameters" : "build") + "?delay=0", "");
        Controller.await(
                build + " starts", () -> !process.get(build + "api/json").isEmpty());
        return build;
    }

    String log(String build) throws Exception {
        return process.get(build + "consoleText");
    }

    String await(String build, String text) throws Exception {
        try {
            return process.awaitLog(build, text);
        } catch (AssertionError e) {
            throw new AssertionError(
                    log(build) + cluster().path("problems") + cluster().path("allocations"), e);
        }
    }

    /** Changes the running settings of the cluster, which is {@code it} to the script. */
    void reconfigure(String script) throws Exception {
        assertThat(process.groovy(
                        """
                def settings = io.jenkins.plugins.gpuci.plugin.clusters.ClusterConfiguration.get()
                settings.clusters = settings.clusters.collect { Jenkins.XSTREAM2.fromXML(Jenkins.XSTREAM2.toXML(it)) }.each { %s }
                null"""
                                .formatted(script)))
                .isBlank();
    }

    /** @param variables a Groovy map of those that every build gets */
    void setVariables(String variables) throws Exception {
        process.groovy(
                """
                def property = new hudson.slaves.EnvironmentVariablesNodeProperty()
                property.envVars.putAll(%s)
                Jenkins.get().globalNodeProperties.replace(property)"""
                        .formatted(variables));
    }

    void abortAll() throws Exception {
        process.groovy("Jenkins.get().getAllItems(Job).each { it.builds.findAll { it.building }*.doStop() }");
    }

    int building() throws Exception {
        return Integer.parseInt(process.groovy(
                "print Jenkins.get().queue.items.size() + Jenkins.get().getAllItems(Job).count { it.building }"));
    }

    String nodes() throws Exception {
        return process.groovy("print Jenkins.get().nodes*.nodeName");
    }

    @Override
    public void close() {
        process.close();
        vendors.close();
    }
}
