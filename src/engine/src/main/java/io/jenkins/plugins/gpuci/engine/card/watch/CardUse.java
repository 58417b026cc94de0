package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.List;

/**
 * What the processes of a lease were seen to do. Each text is empty where it does not apply.
 *
 * @param leased how many cards it has, or 0 if there is no lease
 * @param opened those of them that they opened
 * @param trespass which of them opened a card that is not theirs, and which card
 * @param unwatched why they may have opened more than was seen
 */
public record CardUse(int leased, List<String> opened, String trespass, String unwatched) implements Serializable {
    public static final CardUse NO_LEASE = new CardUse(0, List.of(), "", "");

    public CardUse {
        opened = ReportLimits.list(opened).stream().map(ReportLimits::text).toList();
        trespass = ReportLimits.text(trespass);
        unwatched = ReportLimits.text(unwatched);
    }

    /** Whether it is certain that they opened none of their cards. */
    public boolean leftUnused() {
        return leased > 0 && opened.isEmpty() && unwatched.isEmpty();
    }

    /** The line for the log at a lease's end. */
    public String report() {
        return "Evidence: " + describe("the lease's processes") + ".";
    }

    /** @param who such as "its tests" */
    public String describe(String who) {
        if (leased == 0) {
            return "no card was leased";
        }
        String seen;
        if (leftUnused()) {
            seen = who + " never opened " + (leased == 1 ? "the card" : "any of the " + leased + " cards");
        } else if (opened.isEmpty()) {
            seen = "use of the card is not verified, as " + unwatched;
        } else {
            String share = (unwatched.isEmpty() ? "" : "at least ") + opened.size() + " of " + leased + " cards";
            seen = who + " opened " + String.join(", ", opened) + (opened.size() < leased ? " (" + share + ")" : "");
        }
        return trespass.isEmpty() ? seen : seen + ", and " + trespass;
    }
}
