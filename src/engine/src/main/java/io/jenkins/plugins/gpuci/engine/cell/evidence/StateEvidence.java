package io.jenkins.plugins.gpuci.engine.cell.evidence;

import io.jenkins.plugins.gpuci.engine.card.watch.CardUse;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Sums up what a cell or a suite was seen to do. Its cards decide; its build does only where they tell nothing.
 *
 * @param use null if no tests ran
 * @param counts null if none were reported
 * @param required whether it is meant to use its card or its toolchain
 */
public record StateEvidence(String name, Compiled compiled, CardUse use, Counts counts, boolean required)
        implements Operation.Anywhere {

    /**
     * Whoever carries the operation logs and records it.
     *
     * @param doubt why the build is unstable, or empty
     */
    public record Statement(String name, String evidence, String doubt) {
        public String line() {
            return "Evidence for " + name + ": " + evidence;
        }
    }

    @Override
    public Statement perform() {
        List<String> clauses = compiled.clauses();
        if (use == null) {
            clauses.add("no tests ran");
        } else {
            clauses.add(use.describe("its tests"));
            clauses.add(counts == null ? "no test report" : counts.toString());
        }
        return new Statement(name, String.join("; ", clauses) + ".", doubt(use == null ? CardUse.NO_LEASE : use));
    }

    private String doubt(CardUse seen) {
        if (!seen.trespass().isEmpty()) {
            return "In " + name + ", " + seen.trespass()
                    + ". Leave the lease's masks as they are, or narrow them to some of their entries.";
        }
        if (seen.leased() > 0 && counts != null && counts.allSkipped()) {
            return "Every test in " + name + " skipped itself, although it had a card. Check that the tests can use it."
                    + hints();
        }
        if (!required || !seen.opened().isEmpty()) {
            return "";
        }
        boolean uncompiled = !compiled.unused().isEmpty();
        if (seen.leftUnused()) {
            return "The tests of " + name + " never opened their card"
                    + (uncompiled ? ", and " + compiled.nothingCompiled() : "") + "."
                    + (counts == null || counts.skipped() == 0 ? "" : " Skipped: " + counts.skipped() + ".")
                    + advice();
        }
        return uncompiled ? "In " + name + ", " + compiled.nothingCompiled() + "." + advice() : "";
    }

    private String advice() {
        return hints() + " Check that the project's GPU code is switched on" + (use == null ? "" : " and its tests run")
                + ", or say requireGpuUse: false.";
    }

    private String hints() {
        return compiled.hints().stream().map(" "::concat).collect(Collectors.joining());
    }
}
