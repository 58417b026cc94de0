package io.jenkins.plugins.gpuci.plugin.support;

import hudson.EnvVars;
import hudson.model.UpdateSite;
import hudson.slaves.ComputerLauncher;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import org.junit.runner.Description;
import org.jvnet.hudson.test.JenkinsRule;
import org.kohsuke.stapler.MetaClass;

/** The harness's Jenkins, with a given home and port, and with no update site. */
final class LoopbackRule extends JenkinsRule {
    static {
        // The harness would compile every view again for each request, which a real Jenkins does not.
        MetaClass.NO_CACHE = false;
    }

    LoopbackRule(Description description, File home, int port) {
        testDescription = description;
        localPort = port;
        with(() -> home);
    }

    /** Recipes are annotations of one test method. */
    @Override
    public void recipe() {}

    /** The launcher has no other way to give the agent's JVM the options from the pom. */
    @Override
    public ComputerLauncher createComputerLauncher(EnvVars environment) throws URISyntaxException, IOException {
        EnvVars variables = environment == null ? new EnvVars() : new EnvVars(environment);
        variables.put("JDK_JAVA_OPTIONS", System.getProperty("tests.agentOptions", ""));
        return super.createComputerLauncher(variables);
    }

    @Override
    protected void configureUpdateCenter() throws IOException {
        String nowhere =
                new File(jenkins.getRootDir(), "update-center.json").toURI().toString();
        jenkins.getUpdateCenter().getSites().replaceBy(List.of(new UpdateSite("default", nowhere)));
    }
}
