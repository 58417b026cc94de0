package io.jenkins.plugins.gpuci.cli.run.steps;

import groovy.lang.Closure;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One call of a step: its arguments by name, and its block if it has one. */
record Call(String step, Map<String, Object> arguments, Supplier<?> block) {
    /** Among a step's parameters, says that the step checks the names itself. */
    static final String ANY_OTHER = "*";

    /** The step's first parameter may be given without its name. No parameters at all means that any name goes. */
    static Call of(String step, List<String> parameters, List<?> given) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        Supplier<?> block = null;
        for (Object value : given) {
            if (value instanceof Closure<?> closure) {
                block = closure::call;
            } else if (value instanceof Supplier<?> supplier) {
                block = supplier;
            } else if (value instanceof Map<?, ?> named) {
                named.forEach((name, argument) -> arguments.put(name.toString(), argument));
            } else if (parameters.isEmpty() || !arguments.isEmpty()) {
                throw new StepFailure(step + " takes at most one argument without a name; name each of them");
            } else {
                arguments.put(parameters.get(0), value);
            }
        }
        for (String name : arguments.keySet()) {
            if (!parameters.isEmpty() && !parameters.contains(ANY_OTHER) && !parameters.contains(name)) {
                throw new Unsupported("'" + name + "' in " + step + ", which takes " + String.join(", ", parameters));
            }
        }
        return new Call(step, arguments, block);
    }

    Supplier<?> body() {
        if (block == null) {
            throw new StepFailure(step + " needs a block: " + step + "(...) { ... }");
        }
        return block;
    }

    String text(String name) {
        if (arguments.get(name) == null) {
            throw new StepFailure(step + " needs the argument '" + name + "'");
        }
        return arguments.get(name).toString();
    }

    String text(String name, String fallback) {
        return Objects.toString(arguments.get(name), fallback);
    }

    boolean flag(String name) {
        return Boolean.parseBoolean(text(name, "false"));
    }

    int number(String name) {
        try {
            return Integer.parseInt(text(name).strip());
        } catch (NumberFormatException notANumber) {
            throw new StepFailure(
                    step + " needs a whole number as '" + name + "', not '" + text(name) + "'", notANumber);
        }
    }

    int number(String name, int fallback) {
        return arguments.get(name) == null ? fallback : number(name);
    }

    Duration duration(String name, TimeUnit defaultUnit) {
        String unit = text("unit", defaultUnit.name());
        return Arrays.stream(TimeUnit.values())
                .filter(known -> known.name().equalsIgnoreCase(unit))
                .findFirst()
                .map(known -> Duration.of(number(name), known.toChronoUnit()))
                .orElseThrow(
                        () -> new StepFailure(step + " has no unit '" + unit + "'; use SECONDS, MINUTES or HOURS"));
    }

    List<?> list(String name) {
        Object value = arguments.get(name);
        return value instanceof Collection<?> items
                ? new ArrayList<>(items)
                : Stream.ofNullable(value).toList();
    }

    /** For a step whose arguments all come in one map. */
    Call unwrapped(String name) {
        return of(step, List.of(), Collections.singletonList(arguments.get(name)));
    }

    List<String> texts(String name) {
        return list(name).stream().map(String::valueOf).toList();
    }
}
