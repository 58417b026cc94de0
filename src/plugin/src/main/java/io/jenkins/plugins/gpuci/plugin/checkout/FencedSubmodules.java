package io.jenkins.plugins.gpuci.plugin.checkout;

import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.common.StandardUsernameCredentials;
import com.cloudbees.plugins.credentials.domains.URIRequirementBuilder;
import hudson.EnvVars;
import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Descriptor;
import hudson.model.DescriptorVisibilityFilter;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.plugins.git.GitException;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.UserRemoteConfig;
import hudson.plugins.git.extensions.GitSCMExtension;
import hudson.plugins.git.extensions.GitSCMExtensionDescriptor;
import hudson.plugins.git.extensions.impl.SubmoduleOption;
import hudson.plugins.git.util.GitUtils;
import java.io.IOException;
import java.net.URISyntaxException;
import org.eclipse.jgit.transport.URIish;
import org.jenkinsci.plugins.gitclient.Git;
import org.jenkinsci.plugins.gitclient.GitClient;
import org.jenkinsci.plugins.gitclient.JGitTool;
import org.jenkinsci.plugins.gitclient.UnsupportedCommand;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Checks out submodules to any depth. A commit chooses their hosts, so the credentials stay behind a fence. */
@Restricted(NoExternalUse.class)
public final class FencedSubmodules extends GitSCMExtension {
    public final boolean update;

    @DataBoundConstructor
    public FencedSubmodules(boolean update) {
        this.update = update;
    }

    /** The project's own fetch has no fence, and would go on into the submodules that an earlier build left. */
    @Override
    public void beforeCheckout(GitSCM scm, Run<?, ?> build, GitClient git, TaskListener listener)
            throws IOException, InterruptedException {
        if (git.getWorkTree().child(".git/modules").exists() && git.hasGitRepo(false)) {
            git.config(GitClient.ConfigLevel.LOCAL, "fetch.recurseSubmodules", "false");
        }
    }

    @Override
    public void onCheckoutCompleted(GitSCM scm, Run<?, ?> build, GitClient git, TaskListener listener)
            throws IOException, InterruptedException {
        if (!update || jobDecides(scm) || !git.hasGitModules()) {
            return;
        }
        FilePath folder = git.getWorkTree();
        EnvVars environment = build.getEnvironment(listener);
        String tool = scm.getGitExe(GitUtils.workspaceToNode(folder), environment, listener);
        // JGit would ignore the fence.
        String program = tool == null || tool.startsWith(JGitTool.MAGIC_EXENAME) ? "git" : tool;
        StandardUsernameCredentials credentials = fence(origin(scm), build, environment);
        GitClient fenced =
                Git.with(listener, environment).in(folder).using(program).getClient();
        if (credentials != null) {
            fenced.addDefaultCredentials(credentials);
        }
        Launcher.ProcStarter syncAddresses = folder.createLauncher(listener)
                .launch()
                .cmds(program, "submodule", "sync", "--recursive")
                .envs(environment)
                .pwd(folder);
        try {
            update(fenced, syncAddresses);
        } catch (GitException first) {
            // That a nested submodule has moved is known only once its parent has been updated.
            update(fenced, syncAddresses);
        }
    }

    private static void update(GitClient git, Launcher.ProcStarter syncAddresses)
            throws IOException, InterruptedException {
        syncAddresses.join();
        git.submoduleClean(true);
        git.submoduleUpdate().recursive(true).timeout(Integer.MAX_VALUE).execute();
    }

    /** Keeps Jenkins from choosing JGit for speed, as its own SubmoduleOption does. */
    @Override
    public void determineSupportForJGit(GitSCM scm, UnsupportedCommand command) {
        command.parentCredentials(update);
    }

    private static boolean jobDecides(GitSCM scm) {
        SubmoduleOption own = scm.getExtensions().get(SubmoduleOption.class);
        return own != null && own.isParentCredentials();
    }

    private static UserRemoteConfig origin(GitSCM scm) {
        return scm.getUserRemoteConfigs().stream()
                .filter(remote -> "origin".equals(remote.getName()))
                .findFirst()
                .orElse(scm.getUserRemoteConfigs().get(0));
    }

    /** Returns the remote's credentials, if it has any, and then adds their fence to the environment. */
    private static StandardUsernameCredentials fence(UserRemoteConfig remote, Run<?, ?> build, EnvVars environment)
            throws IOException {
        String id = remote.getCredentialsId();
        if (id == null) {
            return null;
        }
        String url = environment.expand(remote.getUrl());
        try {
            CredentialsFence fence = new CredentialsFence(new URIish(url));
            StandardUsernameCredentials credentials = CredentialsProvider.findCredentialById(
                    id,
                    fence.usableCredentials(),
                    build,
                    URIRequirementBuilder.fromUri(url).build());
            if (credentials != null) {
                environment.putAll(fence.variables());
            }
            return credentials;
        } catch (URISyntaxException malformed) {
            throw new IOException(malformed);
        }
    }

    @Extension
    public static final class DescriptorImpl extends GitSCMExtensionDescriptor {}

    /** Only the library adds this extension. */
    @Extension
    public static final class HiddenFromForms extends DescriptorVisibilityFilter {
        @Override
        @SuppressWarnings("rawtypes")
        public boolean filter(Object context, Descriptor descriptor) {
            return !(descriptor instanceof DescriptorImpl);
        }
    }
}
