package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;

/**
 * What a build waits for, why, and what would end the wait.
 *
 * @param label the expression that those cards or that agent must match, or null
 */
public record WaitReason(String wanted, String label, Obstacle obstacle) {
    public static WaitReason forCards(Need need, Obstacle obstacle) {
        return new WaitReason(need.cards(), need.label().toString(), obstacle);
    }

    /** @param label as Jenkins writes it, with no spaces for a line to break at */
    public static WaitReason forAgent(String label, Obstacle obstacle) {
        return new WaitReason("an agent", label == null ? null : label.replaceAll("&&|\\|\\|", " $0 "), obstacle);
    }

    /** For a cell that will lease several cards, of which an agent's label tells only roughly. */
    public WaitReason thatHas(Need need) {
        return need.count() > 1 ? new WaitReason(wanted + " with " + need.cards(), label, obstacle) : this;
    }

    /** For those who may read the job. A label may list every agent of a fleet, and so is cut short. */
    public String sentence() {
        return sentence(label == null ? "" : " matching '" + ReportLimits.text(label) + "'", obstacle.why());
    }

    /** For everyone else. A label is the job's own text. */
    public String anonymousSentence() {
        return sentence("", obstacle.anonymous());
    }

    private String sentence(String matching, String why) {
        return "Waiting for " + wanted + matching + ": " + why + "."
                + (obstacle.isMomentary() ? "" : " It goes on when " + obstacle.end() + ".");
    }
}
