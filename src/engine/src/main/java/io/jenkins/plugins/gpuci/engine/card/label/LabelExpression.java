package io.jenkins.plugins.gpuci.engine.card.label;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A label expression in Jenkins's syntax, with negation pushed down to the labels. */
public sealed interface LabelExpression {
    static LabelExpression parse(String text) throws GpuCiException {
        return new LabelExpressionParser(text).parse();
    }

    boolean matches(Predicate<String> hasLabel);

    LabelExpression negated();

    /** The labels that it asks for anywhere, without those whose absence it asks for. */
    Stream<String> named();

    /**
     * What must hold of a node that has a matching card, or empty if nothing must. A node has the labels of all its
     * cards, so one MIG slice would make it fail {@code !mig}: negated card labels are left out.
     */
    Optional<LabelExpression> forNode();

    record Atom(String label, boolean wanted) implements LabelExpression {
        @Override
        public boolean matches(Predicate<String> hasLabel) {
            return hasLabel.test(label) == wanted;
        }

        @Override
        public LabelExpression negated() {
            return new Atom(label, !wanted);
        }

        @Override
        public Stream<String> named() {
            return wanted ? Stream.of(label) : Stream.empty();
        }

        @Override
        public Optional<LabelExpression> forNode() {
            return !wanted && CardLabels.isPossible(label) ? Optional.empty() : Optional.of(this);
        }

        @Override
        public String toString() {
            String quoted = label.matches("[\\w.-]*\\w") ? label : '"' + label.replaceAll("[\"\\\\]", "\\\\$0") + '"';
            return wanted ? quoted : "!" + quoted;
        }
    }

    record And(LabelExpression left, LabelExpression right) implements LabelExpression {
        @Override
        public boolean matches(Predicate<String> hasLabel) {
            return left.matches(hasLabel) && right.matches(hasLabel);
        }

        @Override
        public LabelExpression negated() {
            return new Or(left.negated(), right.negated());
        }

        @Override
        public Stream<String> named() {
            return Stream.concat(left.named(), right.named());
        }

        @Override
        public Optional<LabelExpression> forNode() {
            return Stream.concat(left.forNode().stream(), right.forNode().stream())
                    .reduce(And::new);
        }

        @Override
        public String toString() {
            return Stream.of(left, right)
                    .map(side -> side instanceof Or ? "(" + side + ")" : side.toString())
                    .collect(Collectors.joining(" && "));
        }
    }

    record Or(LabelExpression left, LabelExpression right) implements LabelExpression {
        @Override
        public boolean matches(Predicate<String> hasLabel) {
            return left.matches(hasLabel) || right.matches(hasLabel);
        }

        @Override
        public LabelExpression negated() {
            return new And(left.negated(), right.negated());
        }

        @Override
        public Stream<String> named() {
            return Stream.concat(left.named(), right.named());
        }

        @Override
        public Optional<LabelExpression> forNode() {
            return left.forNode().flatMap(first -> right.forNode().map(second -> new Or(first, second)));
        }

        @Override
        public String toString() {
            return left + " || " + right;
        }
    }
}
