package io.jenkins.plugins.gpuci.plugin.caches;

import hudson.model.TaskListener;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.scm.SCM;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jenkins.plugins.git.AbstractGitSCMSource.SCMRevisionImpl;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.SCMHeadEvent;
import jenkins.scm.api.SCMHeadObserver;
import jenkins.scm.api.SCMHeadOrigin;
import jenkins.scm.api.SCMRevision;
import jenkins.scm.api.SCMSource;
import jenkins.scm.api.SCMSourceCriteria;
import jenkins.scm.api.SCMSourceDescriptor;

/** Stands in for a forge: offers a repository's branches, of which those named {@code fork...} come from a fork. */
final class Branches extends SCMSource {
    private final String folder;

    Branches(GitRepository repository) {
        folder = repository.folder().toString();
    }

    @Override
    protected void retrieve(
            SCMSourceCriteria criteria, SCMHeadObserver observer, SCMHeadEvent<?> cause, TaskListener log)
            throws IOException, InterruptedException {
        GitRepository repository = new GitRepository(Path.of(folder));
        for (String name : repository.git("branch", "--format=%(refname:short)").split("\n")) {
            SCMHead head = name.startsWith("fork") ? new OfFork(name) : new SCMHead(name);
            observer.observe(head, new SCMRevisionImpl(head, repository.git("rev-parse", name)));
        }
    }

    @Override
    public SCM build(SCMHead head, SCMRevision revision) {
        return new GitSCM(
                GitSCM.createRepoList(Path.of(folder).toUri().toString(), null),
                List.of(new BranchSpec(revision == null ? head.getName() : ((SCMRevisionImpl) revision).getHash())),
                null,
                null,
                List.of());
    }

    @Override
    public SCMSourceDescriptor getDescriptor() {
        return new DescriptorImpl();
    }

    private static final class DescriptorImpl extends SCMSourceDescriptor {}

    private static final class OfFork extends SCMHead {
        private static final long serialVersionUID = 1L;

        OfFork(String name) {
            super(name);
        }

        @Override
        public SCMHeadOrigin getOrigin() {
            return new SCMHeadOrigin.Fork("somebody");
        }
    }
}
