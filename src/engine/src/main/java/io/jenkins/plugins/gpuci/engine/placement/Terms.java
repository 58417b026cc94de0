package io.jenkins.plugins.gpuci.engine.placement;

import io.jenkins.plugins.gpuci.engine.lease.Expression;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts label expressions together. An empty one asks for nothing. */
final class Terms {
    private Terms() {}

    static Expression has(String label) {
        return new Expression.Atom(label, true);
    }

    static Optional<Expression> all(Stream<Expression> terms) {
        return terms.reduce(Expression.And::new);
    }

    static Optional<Expression> anyOf(Stream<String> labels) {
        return labels.distinct().map(Terms::has).reduce(Expression.Or::new);
    }

    static Expression and(Expression first, Optional<Expression> second) {
        return second.<Expression>map(term -> new Expression.And(first, term)).orElse(first);
    }
}
