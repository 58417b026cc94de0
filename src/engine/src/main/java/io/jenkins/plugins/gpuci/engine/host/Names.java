package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads names and lists of names as people type them. */
public final class Names {
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9][a-z0-9._+-]{0,63}");
    private static final int QUOTED_LENGTH = 64;

    private Names() {}

    public static String clean(String text) {
        return Texts.trimmed(text).toLowerCase(Locale.ROOT);
    }

    public static List<String> split(Collection<String> texts) {
        return texts.stream()
                .filter(Objects::nonNull)
                .flatMap(Texts::items)
                .map(Names::clean)
                .distinct()
                .toList();
    }

    public static String requirePlain(String what, String name, String example) throws GpuCiException {
        if (!PLAIN.matcher(name).matches() || name.contains("..")) {
            throw new GpuCiException(
                    "The " + what + " " + quote(name) + " is not a plain name. Use one such as '" + example + "'.");
        }
        return name;
    }

    public static <T> T choose(String what, String text, T[] choices, Function<T, String> id) throws GpuCiException {
        for (T choice : choices) {
            if (id.apply(choice).equals(clean(text))) {
                return choice;
            }
        }
        throw new GpuCiException("There is no " + what + " " + quote(text) + ". Use one of: "
                + Arrays.stream(choices).map(id).collect(Collectors.joining(", ")) + ".");
    }

    /** The text, fit for a one-line message. */
    public static String quote(String text) {
        String shown = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
        return "'" + shown.replaceAll("[\\p{Cntrl}\\v]", " ") + "'";
    }
}
