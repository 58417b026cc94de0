package io.jenkins.plugins.gpuci.plugin.cells.checks;

import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.cells.ChangedParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.SCMSourceOwner;
import jenkins.scm.api.mixin.ChangeRequestCheckoutStrategy;
import jenkins.scm.api.mixin.ChangeRequestSCMHead2;

/** A host shows only the newest check of a name on a commit, so whatever tests something else must have another. */
final class CheckNames {
    /** They choose among cells, and change none. */
    private static final Pattern CHOICES = Pattern.compile("CELLS(_\\d+)?|PLATFORMS");

    private CheckNames() {}

    /** Such as "clic / cuda-12.1 (pr-merge)". */
    static String of(Run<?, ?> run, CellSummary.Entry entry) {
        Job<?, ?> job = run.getParent();
        Item project = job.getParent() instanceof SCMSourceOwner branches ? branches : job;
        String name = entry.cell.name();
        int count = 1
                + CellSummary.entriesOf(run).stream()
                        .filter(other -> other.cell.name().equals(name))
                        .toList()
                        .indexOf(entry);
        List<String> marks = new ArrayList<>();
        if (count > 1) {
            marks.add(String.valueOf(count));
        }
        if (SCMHead.HeadByItem.findHead(job) instanceof ChangeRequestSCMHead2 request) {
            marks.add(request.getCheckoutStrategy() == ChangeRequestCheckoutStrategy.MERGE ? "pr-merge" : "pr-head");
        }
        if (ChangedParameters.of(run).stream()
                .anyMatch(value -> !CHOICES.matcher(value.getName()).matches())) {
            marks.add("with parameters");
        }
        return project.getFullName() + " / " + name + (marks.isEmpty() ? "" : " (" + String.join(", ", marks) + ")");
    }
}
