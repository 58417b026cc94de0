package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.cli.support.Distribution;
import io.jenkins.plugins.gpuci.cli.support.StopOnExit;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code gpu-ci jenkins}. */
@Command(
        name = "jenkins",
        description = "Starts a throwaway Jenkins on loopback with the plugin, an agent and six jobs.")
public final class JenkinsCommand extends Subcommand {

    @Option(names = "--port", defaultValue = "8080", description = "Default: 8080. With 0, any free port.")
    private int port;

    @Option(
            names = "--label",
            paramLabel = "LABEL",
            description = "A label for the agent beside those that it detects.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "Where toolchains come from, in order (default: system, vendor).")
    private List<String> sourceNames = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (port < 0 || port > 65535) {
            throw usage("--port is from 0 to 65535, not " + port);
        }
        List<Source> sources = checked(command, () -> ToolchainSettings.defaults()
                .withSources(Source.parseAll(sourceNames))
                .sources());
        Controller controller = Controller.on(port);
        Path checkout = Distribution.root();
        if (!Files.isRegularFile(checkout.resolve("src/plugin/pom.xml"))) {
            throw new GpuCiException(
                    "gpu-ci jenkins builds the plugin from its sources; run it from a clone of the repository");
        }
        Path folder = Files.createTempDirectory("gpu-ci-jenkins-");
        StopOnExit stop = StopOnExit.arm();
        try (Processes processes = new Processes(host(), folder)) {
            serve(checkout, folder, controller, sources, processes);
        } catch (InterruptedException stopped) {
            say("Stopped.");
        } finally {
            try {
                Folders.delete(folder);
            } finally {
                stop.finished();
            }
        }
        return ExitCode.OK;
    }

    private void serve(Path checkout, Path folder, Controller controller, List<Source> sources, Processes processes)
            throws IOException, InterruptedException {
        say("Building the plugin with Maven...");
        PluginBuild parts = PluginBuild.run(checkout, folder, processes);
        Path home = folder.resolve("home");
        parts.installInto(home.resolve("plugins"));
        SampleRepositories repositories = new SampleRepositories(checkout, folder.resolve("git"), processes);
        new JenkinsHome(home).write(controller, labels, sources, repositories.jobs());

        say("Starting Jenkins...");
        Processes.Started jenkins = controller.start(parts.war(), home, processes);
        controller.connectAgent(folder, processes);
        say("Jenkins is at " + controller.url() + " (user " + Controller.USER + ", password " + controller.password()
                + ").");
        say("A job waits until the agent has its label, nvidia or amd. 'gpu-ci probe' shows this machine's.");
        say("Ctrl-C stops it and deletes " + folder + ".");
        jenkins.process().waitFor();
        throw jenkins.failure("has stopped");
    }
}
