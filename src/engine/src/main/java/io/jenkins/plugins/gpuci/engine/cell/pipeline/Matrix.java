package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cell for each combination of some options' values, in the order of GitHub's: the last option changes first. */
record Matrix(Map<?, ?> axes, List<Map<?, ?>> exclude) {
    private static final String TITLE = PipelineOptions.STEP + "'s matrix";
    private static final int MOST_COMBINATIONS = 1000;
    private static final List<String> TOOLCHAINS = List.of("cuda", "rocm", "opencl");
    private static final Pattern DOTTED = Pattern.compile("(definitions|environment)\\.(.+)");

    List<WrittenCell> cells() throws GpuCiException {
        List<Map<String, Object>> all = combinations();
        List<Map<String, Object>> kept = new ArrayList<>(all);
        for (Map<?, ?> written : exclude) {
            Map<String, Object> unwanted = Options.byName(written);
            Options.requireKnown(TITLE, unwanted.keySet(), Options.byName(axes).keySet());
            if (unwanted.isEmpty() || all.stream().noneMatch(combination -> has(combination, unwanted))) {
                throw new GpuCiException(TITLE + " has no combination " + Values.shown(unwanted) + " to exclude.");
            }
            kept.removeIf(combination -> has(combination, unwanted));
            if (kept.isEmpty()) {
                throw new GpuCiException(TITLE + " has no combination that is not excluded.");
            }
        }
        Set<String> varying = new HashSet<>(Options.byName(axes).keySet());
        varying.removeIf(name -> all.stream()
                .allMatch(combination ->
                        Objects.equals(combination.get(name), all.get(0).get(name))));
        return kept.stream().map(combination -> cellOf(combination, varying)).toList();
    }

    private List<Map<String, Object>> combinations() throws GpuCiException {
        List<Map<String, Object>> combinations = axes.isEmpty() ? List.of() : List.of(Map.of());
        for (Map.Entry<String, Object> axis : Options.byName(axes).entrySet()) {
            List<?> values = valuesOf(axis.getKey(), axis.getValue());
            if ((long) combinations.size() * values.size() > MOST_COMBINATIONS) {
                throw new GpuCiException(TITLE + " can have " + MOST_COMBINATIONS + " combinations at most.");
            }
            List<Map<String, Object>> longer = new ArrayList<>();
            for (Map<String, Object> start : combinations) {
                for (Object value : values) {
                    longer.add(new LinkedHashMap<>(start));
                    longer.get(longer.size() - 1).put(axis.getKey(), value);
                }
            }
            combinations = longer;
        }
        return combinations;
    }

    private static List<?> valuesOf(String name, Object given) throws GpuCiException {
        String mistake = mistakeIn(name, given);
        if (mistake != null) {
            throw new GpuCiException(TITLE + " " + mistake + ".");
        }
        return CellOptions.COMPILERS.contains(name)
                ? (List<?>) Options.one(TITLE, name, Shape.VERSIONS, given, null)
                : Values.items(given);
    }

    /** Each of these would otherwise give fewer cells than its author meant. Null if there is none. */
    private static String mistakeIn(String name, Object given) {
        List<Object> values = Values.items(given);
        if (values.isEmpty()) {
            return "has no value for " + name;
        }
        if (CellOptions.COMPILERS.contains(name)
                && values.stream()
                        .anyMatch(value -> Boolean.FALSE.equals(value)
                                || Values.names(value).isEmpty())) {
            return "has an empty version of " + name + ". Write a cell that has no toolchain in cells";
        }
        if (given instanceof Map<?, ?> map && map.values().stream().anyMatch(Values::isList)) {
            return "has a list inside " + name + ". For a cell for each value, write '" + name
                    + ".NAME': [...]; for one value, join it with semicolons";
        }
        return switch (name) {
            case "name" -> "names its cells itself";
            case "exclude" -> "has exclude inside it. Give that beside matrix";
            case "include" -> "has no include. Give further cells in cells, beside matrix";
            default -> null;
        };
    }

    /** As text, since 13 and '13' are one version. */
    private static boolean has(Map<String, Object> combination, Map<String, Object> part) {
        return part.keySet().stream()
                .allMatch(name -> String.valueOf(part.get(name)).equals(String.valueOf(combination.get(name))));
    }

    private WrittenCell cellOf(Map<String, Object> combination, Set<String> varying) {
        Map<String, String> place = new LinkedHashMap<>();
        Map<String, Object> own = new HashMap<>();
        List<String> words = new ArrayList<>();
        Map<String, Object> written = Options.byName(axes);
        boolean nameless = Collections.disjoint(written.keySet(), TOOLCHAINS)
                && written.values().stream().noneMatch(Values::isList);
        combination.forEach((name, value) -> {
            Matcher dotted = DOTTED.matcher(name);
            boolean reaches = dotted.matches();
            Object option = reaches ? Collections.singletonMap(dotted.group(2), value) : value;
            own.compute(reaches ? dotted.group(1) : name, (key, earlier) -> WrittenCell.over(earlier, option));
            if (varying.contains(name)) {
                place.put(reaches ? dotted.group(2) : name, textOf(value, Values.items(written.get(name))));
            }
            // The toolchains are in every cell's name. A value that all cells share is, only if nothing else would be.
            if (nameless || Values.isList(written.get(name)) && !TOOLCHAINS.contains(name)) {
                words.add(wordFor(reaches ? dotted.group(2) : name, value, Values.items(written.get(name))));
            }
        });
        return new WrittenCell(TITLE, own, String.join("-", words), place);
    }

    private static String textOf(Object value, List<Object> values) {
        return Values.isClosure(value)
                ? String.valueOf(values.indexOf(value) + 1)
                : String.valueOf(value).replaceAll("[\\[\\]{}]", "").replace(", ", "+");
    }

    /** A word such as Debug speaks for itself, and a number or a switch does not. */
    private static String wordFor(String option, Object value, List<Object> values) {
        String text = textOf(value, values);
        boolean speaks = text.matches("\\p{L}.*") && !text.matches("(?i)true|false|on|off|yes|no|null");
        return (speaks ? text : option + "=" + text).replaceAll("(?U)[^\\w.+=-]+", "_");
    }
}
