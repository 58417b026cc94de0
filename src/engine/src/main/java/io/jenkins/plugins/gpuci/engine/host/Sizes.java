package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in decimal units, as vendors state them. */
public final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) *([kmgt])(i?)b?");

    private Sizes() {}

    public static String format(long bytes) {
        if (bytes >= 1e9) {
            return String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
        }
        return bytes >= 1e6 ? Math.round(bytes / 1e6) + " MB" : (long) Math.ceil(bytes / 1e3) + " kB";
    }

    /** Reads {@code 50GB}, {@code 1.5 TiB} or {@code 0}. */
    public static long parse(String text) throws GpuCiException {
        String clean = Names.clean(text);
        if (clean.equals("0")) {
            return 0;
        }
        Matcher size = SIZE.matcher(clean);
        if (!size.matches()) {
            throw new GpuCiException(Names.quote(text) + " is not a size. Give a number and a unit, such as 50GB.");
        }
        double unit = Math.pow(size.group(3).isEmpty() ? 1000 : 1024, "kmgt".indexOf(size.group(2)) + 1);
        return Math.round(Double.parseDouble(size.group(1)) * unit);
    }
}
