package io.jenkins.plugins.gpuci.engine.card.label;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression.And;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression.Atom;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression.Or;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads Jenkins's label syntax. From loosest to tightest: {@code <->}, {@code ->}, {@code ||}, {@code &&}, {@code !}. */
final class LabelExpressionParser {
    private static final int LENGTH_LIMIT = 1000;

    /** Each one doubles the size of what it joins. */
    private static final int EQUIVALENCE_LIMIT = 4;

    private static final Pattern LABEL = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)++\"|(?:(?!->)[^\\s&|!<>()\"])++");
    private static final Pattern TOKEN = Pattern.compile("<->|->|&&|\\|\\||" + LABEL + "|\\S");

    private final String text;
    private final Deque<String> tokens = new ArrayDeque<>();

    LabelExpressionParser(String text) {
        this.text = text;
    }

    LabelExpression parse() throws GpuCiException {
        if (text.length() > LENGTH_LIMIT) {
            throw new GpuCiException("A label expression may have at most " + LENGTH_LIMIT + " characters");
        }
        TOKEN.matcher(text).results().map(MatchResult::group).forEach(tokens::add);
        if (Collections.frequency(tokens, "<->") > EQUIVALENCE_LIMIT) {
            throw new GpuCiException("A label expression may use <-> at most " + EQUIVALENCE_LIMIT + " times");
        }
        LabelExpression whole = equivalence();
        if (!tokens.isEmpty()) {
            throw expected("&& or ||");
        }
        return whole;
    }

    private LabelExpression equivalence() throws GpuCiException {
        LabelExpression left = implication();
        while (accept("<->")) {
            LabelExpression right = implication();
            left = new Or(new And(left, right), new And(left.negated(), right.negated()));
        }
        return left;
    }

    private LabelExpression implication() throws GpuCiException {
        LabelExpression left = disjunction();
        while (accept("->")) {
            left = new Or(left.negated(), disjunction());
        }
        return left;
    }

    private LabelExpression disjunction() throws GpuCiException {
        LabelExpression left = conjunction();
        while (accept("||")) {
            left = new Or(left, conjunction());
        }
        return left;
    }

    private LabelExpression conjunction() throws GpuCiException {
        LabelExpression left = term();
        while (accept("&&")) {
            left = new And(left, term());
        }
        return left;
    }

    private LabelExpression term() throws GpuCiException {
        if (accept("!")) {
            return term().negated();
        }
        if (accept("(")) {
            LabelExpression inner = equivalence();
            if (!accept(")")) {
                throw expected(")");
            }
            return inner;
        }
        if (tokens.isEmpty() || !LABEL.matcher(tokens.getFirst()).matches()) {
            throw expected("a label");
        }
        String label = tokens.removeFirst();
        return new Atom(
                label.startsWith("\"") ? label.substring(1, label.length() - 1).replaceAll("\\\\(.)", "$1") : label,
                true);
    }

    private boolean accept(String token) {
        return token.equals(tokens.peekFirst()) && tokens.remove(token);
    }

    private GpuCiException expected(String what) {
        String found = tokens.isEmpty() ? "its end" : "'" + tokens.getFirst() + "'";
        return new GpuCiException("The label expression '" + text + "' has " + found + " where " + what + " belongs");
    }
}
