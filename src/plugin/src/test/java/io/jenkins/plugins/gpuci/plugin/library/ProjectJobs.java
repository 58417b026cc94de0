package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.Result;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** Jobs that take their Jenkinsfile from git. Their paths have spaces. */
record ProjectJobs(Controller controller, Folder folder) {
    static ProjectJobs on(Controller controller) throws Exception {
        Folder folder = controller.jenkins().createProject(Folder.class, "GPU team");
        return new ProjectJobs(controller, folder);
    }

    /** The same folder, as the controller has loaded it since a restart. */
    ProjectJobs reloaded() {
        return new ProjectJobs(controller, controller.jenkins().getItemByFullName(folder.getFullName(), Folder.class));
    }

    /** @param files their contents by name */
    WorkflowJob create(Map<String, String> files) throws Exception {
        Path project = controller.newFolder();
        for (var file : files.entrySet()) {
            Files.writeString(project.resolve(file.getKey()), file.getValue());
        }
        return create(project, "Jenkinsfile");
    }

    WorkflowJob create(Path project, String jenkinsfile) throws Exception {
        String url = GpuCiLibrary.commit(project, controller.newFolder());
        var scm =
                new GitSCM(GitSCM.createRepoList(url, null), List.of(new BranchSpec("*/main")), null, null, List.of());
        WorkflowJob job = folder.createProject(
                WorkflowJob.class, "job " + folder.getItems().size());
        job.setDefinition(new CpsScmFlowDefinition(scm, jenkinsfile));
        return job;
    }

    WorkflowRun build(Result expected, Map<String, String> files) throws Exception {
        return controller.rule().buildAndAssertStatus(expected, create(files));
    }

    /** Such as {@code host / host.blocks: PASSED}. */
    static List<String> tests(WorkflowRun run) {
        return run.getAction(TestResultAction.class).getResult().getSuites().stream()
                .flatMap(suite -> suite.getCases().stream())
                .map(test -> test.getClassName() + " / " + test.getName() + ": " + test.getStatus())
                .toList();
    }

    /** Commits "new" to the file {@code version}. */
    static void pushNewVersion(WorkflowJob job) throws Exception {
        String url = ((GitSCM) ((CpsScmFlowDefinition) job.getDefinition()).getScm())
                .getUserRemoteConfigs()
                .get(0)
                .getUrl();
        String push =
                "git checkout -q . && echo new >version && git -c user.name=t -c user.email=t@example.invalid commit -qam New";
        assertThat(new ProcessBuilder("sh", "-c", push)
                        .directory(new File(URI.create(url)))
                        .start()
                        .waitFor())
                .isZero();
    }
}
