package io.jenkins.plugins.gpuci.engine.cell.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a mistyped one was meant to be. */
public final class Nearest {
    private static final int TYPED_LIMIT = 100;
    private static final int STRAY_LETTER_COST = 2;

    private Nearest() {}

    /** Empty if none is near. The first wins a tie. */
    public static Optional<String> to(String typed, Collection<String> names) {
        String start = typed.substring(0, Math.min(typed.length(), TYPED_LIMIT)).toLowerCase(Locale.ROOT);
        // A name that it shortens comes first, however long: 'arch' is architectures.
        Comparator<String> nearestFirst = Comparator.comparing((String name) -> !name.contains(start))
                .thenComparingInt(name -> name.length() - (1 + STRAY_LETTER_COST) * shared(start, name));
        return names.stream()
                .filter(name -> isNear(start, name.toLowerCase(Locale.ROOT)))
                .min(Comparator.comparing(name -> name.toLowerCase(Locale.ROOT), nearestFirst));
    }

    /** It is a part of the name, begins with the name, or each has at most a quarter of letters that the other lacks. */
    private static boolean isNear(String typed, String name) {
        return (typed.length() > 2 && name.contains(typed))
                || (typed.startsWith(name) && 2 * name.length() > typed.length())
                || 4 * shared(typed, name) >= 3 * Math.max(typed.length(), name.length());
    }

    /** How many letters they have in the same order. */
    private static int shared(String typed, String name) {
        int[] above = new int[name.length() + 1];
        for (char letter : typed.toCharArray()) {
            int[] common = new int[above.length];
            for (int j = 0; j < name.length(); j++) {
                common[j + 1] = letter == name.charAt(j) ? above[j] + 1 : Math.max(above[j + 1], common[j]);
            }
            above = common;
        }
        return above[name.length()];
    }
}
