package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Run;
import hudson.tasks.junit.CaseResult;
import hudson.tasks.junit.TestAction;
import hudson.tasks.junit.TestResultAction;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Names a cell beside each of its tests in Jenkins's report, which would list a hook's test once for each cell, all alike. */
@Restricted(NoExternalUse.class)
public final class TestBadges extends TestResultAction.Data {
    private final String stage;
    private final String name;
    private final String address;

    private TestBadges(String stage, String name, String address) {
        this.stage = stage;
        this.name = name;
        this.address = address;
    }

    static void add(Run<?, ?> run, CellSummary.Entry entry, CellGraph steps) {
        TestResultAction report = run.getAction(TestResultAction.class);
        if (report != null) {
            String address = CellAddresses.of(run).get(entry);
            steps.stage().ifPresent(stage -> report.addData(new TestBadges(stage, entry.cell.name(), address)));
        }
    }

    @Override
    @SuppressWarnings("deprecation") // The junit plugin's own signature has that type.
    public List<Badge> getTestAction(hudson.tasks.junit.TestObject test) {
        return test instanceof CaseResult one
                        && one.getSuiteResult().getEnclosingBlocks().contains(stage)
                ? List.of(new Badge(name, CellAddresses.url(one.getRun().getUrl(), address)))
                : List.of();
    }

    public static final class Badge extends TestAction {
        public final String name;
        public final String url;

        Badge(String name, String url) {
            this.name = name;
            this.url = url;
        }

        @Override
        public String getIconFileName() {
            return null;
        }

        @Override
        public String getDisplayName() {
            return null;
        }

        @Override
        public String getUrlName() {
            return null;
        }
    }
}
