package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.card.watch.CardUse;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;

/**
 * What a run of a suite means. Each text is empty where it does not apply.
 *
 * @param report the pattern of the file to publish
 * @param folder where that starts, if not in the current one
 * @param failure why the step fails
 * @param doubt why the build is unstable
 * @param observed null if no test was reported
 * @param again whether to run the command once more, and judge only then
 */
public record Verdict(String report, String folder, String failure, String doubt, Observed observed, boolean again) {
    public static final Verdict NOTHING = withoutTests("", "");
    public static final Verdict AGAIN = new Verdict("", "", "", "", null, true);

    /**
     * The suite's part of its evidence.
     *
     * @param build the folder of the programs that it tested
     * @param required whether it should have used a card
     */
    public record Observed(String name, String build, CardUse use, Counts counts, boolean required) {}

    public static Verdict stoppedWithoutResults(String name) {
        return withoutTests("The tests of " + name + " were stopped, and left no result.", "");
    }

    public static Verdict withoutTests(String failure, String doubt) {
        return new Verdict("", "", failure, doubt, null, false);
    }
}
