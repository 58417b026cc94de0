package io.jenkins.plugins.gpuci.engine.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that a mistyped one was meant to be. */
public final class Nearest {
    private static final int TYPED_LIMIT = 100;
    private static final int STRAY_LETTER_COST = 2;

    private Nearest() {}

    /** @param names at least one; the first wins a tie */
    public static String to(String typed, Collection<String> names) {
        String start = typed.substring(0, Math.min(typed.length(), TYPED_LIMIT)).toLowerCase(Locale.ROOT);
        // A name that it shortens comes first, however long: 'arch' is architectures.
        Comparator<String> nearestFirst = Comparator.comparing((String name) -> !name.contains(start))
                .thenComparingInt(name -> distance(start, name));
        return names.stream()
                .min(Comparator.comparing(name -> name.toLowerCase(Locale.ROOT), nearestFirst))
                .orElseThrow();
    }

    /** A stray letter costs more than a missing one. */
    private static int distance(String typed, String name) {
        int[] above = new int[name.length() + 1];
        for (char letter : typed.toCharArray()) {
            int[] common = new int[above.length];
            for (int j = 0; j < name.length(); j++) {
                common[j + 1] = letter == name.charAt(j) ? above[j] + 1 : Math.max(above[j + 1], common[j]);
            }
            above = common;
        }
        int shared = above[name.length()];
        return STRAY_LETTER_COST * (typed.length() - shared) + name.length() - shared;
    }
}
