package io.jenkins.plugins.gpuci.plugin.workflows;

import hudson.model.TaskListener;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.scm.SCM;
import io.jenkins.plugins.gpuci.fixtures.workflows.Event;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.plugins.git.AbstractGitSCMSource.SCMRevisionImpl;
import jenkins.plugins.git.GitTagSCMHead;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.SCMHeadEvent;
import jenkins.scm.api.SCMHeadObserver;
import jenkins.scm.api.SCMRevision;
import jenkins.scm.api.SCMSource;
import jenkins.scm.api.SCMSourceCriteria;
import jenkins.scm.api.SCMSourceDescriptor;
import jenkins.scm.api.mixin.ChangeRequestSCMHead;

/** Stands in for GitHub in a multibranch project: offers a repository's master as the head of each event. */
final class Forge extends SCMSource {
    private final String folder;
    private final List<Event> events;

    Forge(GitRepository repository, List<Event> events) {
        this.folder = repository.folder().toString();
        this.events = new ArrayList<>(events);
    }

    @Override
    protected void retrieve(
            SCMSourceCriteria criteria, SCMHeadObserver observer, SCMHeadEvent<?> cause, TaskListener log)
            throws IOException, InterruptedException {
        String commit = new GitRepository(Path.of(folder)).git("rev-parse", "master");
        for (Event event : events) {
            SCMHead head = head(event.variables());
            observer.observe(head, new SCMRevisionImpl(head, commit));
        }
    }

    private static SCMHead head(Map<String, String> variables) {
        if (variables.containsKey("CHANGE_ID")) {
            return new PullRequest(variables.get("CHANGE_ID"), variables.get("CHANGE_TARGET"));
        }
        String name = variables.get("BRANCH_NAME");
        return variables.containsKey("TAG_NAME") ? new GitTagSCMHead(name, 0) : new SCMHead(name);
    }

    @Override
    public SCM build(SCMHead head, SCMRevision revision) {
        return git(Path.of(folder), revision == null ? "master" : ((SCMRevisionImpl) revision).getHash());
    }

    static GitSCM git(Path folder, String specifier) {
        return new GitSCM(
                GitSCM.createRepoList(folder.toUri().toString(), null),
                List.of(new BranchSpec(specifier)),
                null,
                null,
                List.of());
    }

    @Override
    public SCMSourceDescriptor getDescriptor() {
        return new DescriptorImpl();
    }

    private static final class DescriptorImpl extends SCMSourceDescriptor {}

    private static final class PullRequest extends SCMHead implements ChangeRequestSCMHead {
        private static final long serialVersionUID = 1L;

        private final String id;
        private final String target;

        PullRequest(String id, String target) {
            super("PR-" + id);
            this.id = id;
            this.target = target;
        }

        @Override
        public String getId() {
            return id;
        }

        @Override
        public SCMHead getTarget() {
            return new SCMHead(target);
        }
    }
}
