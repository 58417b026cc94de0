package io.jenkins.plugins.gpuci.engine.placement;

import io.jenkins.plugins.gpuci.engine.label.LabelExpression;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts label expressions together. An empty one asks for nothing. */
final class Terms {
    private Terms() {}

    static LabelExpression has(String label) {
        return new LabelExpression.Atom(label, true);
    }

    static Optional<LabelExpression> all(Stream<LabelExpression> terms) {
        return terms.reduce(LabelExpression.And::new);
    }

    static Optional<LabelExpression> anyOf(Stream<String> labels) {
        return labels.distinct().map(Terms::has).reduce(LabelExpression.Or::new);
    }

    static LabelExpression and(LabelExpression first, Optional<LabelExpression> second) {
        return second.<LabelExpression>map(term -> new LabelExpression.And(first, term))
                .orElse(first);
    }
}
