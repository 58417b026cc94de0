package io.jenkins.plugins.gpuci.plugin.cells.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.cell.PhaseSpan;
import io.jenkins.plugins.gpuci.plugin.cells.CellLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One phase of a cell's log.
 *
 * @param next where the next phase begins, which may be before this one ends
 * @param error where its first error begins, or null
 * @param open whether the page opens at it
 */
@Restricted(NoExternalUse.class)
public record LogSection(
        String name, String time, long start, long end, long next, @CheckForNull Long error, boolean open) {
    /** Phases that logged nothing are left out. */
    static List<LogSection> of(CellView cell, CellLog log) {
        List<PhaseSpan> phases = new ArrayList<>();
        for (PhaseSpan span : cell.spans) {
            PhaseSpan before = phases.isEmpty() ? null : phases.get(phases.size() - 1);
            // An earlier release's phases all begin at 0, and make one section without a name.
            if (before != null && (before.phase().equals(span.phase()) || span.log() == 0)) {
                String name = span.log() == 0 ? "" : span.phase();
                phases.set(phases.size() - 1, new PhaseSpan(name, false, before.start(), span.end(), before.log()));
            } else {
                phases.add(span);
            }
        }
        Optional<Long> error = cell.entry.firstError();
        long opened = error.orElse(cell.getStanding() == Standing.PASSED ? -1 : log.end() - 1);
        List<LogSection> sections = new ArrayList<>();
        for (int place = 0; place < phases.size(); place++) {
            PhaseSpan phase = phases.get(place);
            long next = place + 1 < phases.size() ? phases.get(place + 1).log() : log.end();
            CellLog own = log.begunBetween(phase.log(), next);
            boolean open = own.between(opened, opened + 1).size() > 0;
            if (own.size() > 0) {
                sections.add(new LogSection(
                        phase.phase().isEmpty() ? "steps" : phase.phase(),
                        Figures.duration(phase.millis()),
                        own.start(),
                        own.end(),
                        next,
                        open ? error.orElse(null) : null,
                        open));
            }
        }
        return sections;
    }
}
