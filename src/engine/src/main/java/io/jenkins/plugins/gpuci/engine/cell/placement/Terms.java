package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts label expressions together. An empty one asks for nothing. */
final class Terms {
    private Terms() {}

    static LabelExpression has(String label) {
        return new LabelExpression.Atom(label, true);
    }

    static Optional<LabelExpression> all(Stream<LabelExpression> terms) {
        List<LabelExpression> list = terms.toList();
        if (list.size() < 2) {
            return list.stream().findFirst();
        }
        // By halves, as a chain of thousands of agents' names would overflow the stack.
        int half = list.size() / 2;
        return Optional.of(and(
                all(list.stream().limit(half)).orElseThrow(), all(list.stream().skip(half))));
    }

    static Optional<LabelExpression> anyOf(Stream<String> labels) {
        return labels.distinct().map(Terms::has).reduce(LabelExpression.Or::new);
    }

    static LabelExpression and(LabelExpression first, Optional<LabelExpression> second) {
        return second.<LabelExpression>map(term -> new LabelExpression.And(first, term))
                .orElse(first);
    }
}
