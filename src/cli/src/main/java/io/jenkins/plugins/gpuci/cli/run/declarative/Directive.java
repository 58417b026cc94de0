package io.jenkins.plugins.gpuci.cli.run.declarative;

import groovy.lang.Closure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One statement of a {@code pipeline} block.
 *
 * @param arguments evaluated only when the directive takes effect, since they may read parameters and variables
 * @param code the block of {@code steps}, {@code expression} or a post condition; otherwise null
 */
public record Directive(String name, Closure<List<?>> arguments, List<Directive> children, Closure<?> code) {
    Optional<Directive> child(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).findFirst();
    }

    /** What a section such as {@code options} holds, or nothing if it is absent. */
    List<Directive> section(String sectionName) {
        return child(sectionName).map(Directive::children).orElse(List.of());
    }

    /** The only argument, whether or not it was given by the name. */
    Object argument(String argumentName) {
        Object first =
                arguments.call().stream().filter(Objects::nonNull).findFirst().orElse(null);
        return first instanceof Map<?, ?> named ? named.get(argumentName) : first;
    }

    Map<?, ?> namedArguments() {
        List<?> values = arguments.call();
        return !values.isEmpty() && values.get(0) instanceof Map<?, ?> named ? named : Map.of();
    }

    /** From any of the forms {@code gpu 'amd'}, {@code gpu label: 'amd'} and {@code gpu { label 'amd' }}. */
    Map<String, Object> settings(String unnamed) {
        Map<String, Object> settings = childSettings();
        Optional.ofNullable(argument(unnamed)).ifPresent(value -> settings.put(unnamed, value));
        namedArguments().forEach((key, value) -> settings.put(key.toString(), value));
        return settings;
    }

    Map<String, Object> childSettings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        children.forEach(child -> settings.put(child.name, child.argument(child.name)));
        return settings;
    }

    /** Whether a switch such as {@code failFast true} or {@code skipDefaultCheckout()} is among the children and on. */
    boolean isOn(String switchName) {
        return child(switchName)
                .filter(on -> !Boolean.FALSE.equals(on.argument("value")))
                .isPresent();
    }

    boolean hasOption(String optionName) {
        return child("options").filter(options -> options.isOn(optionName)).isPresent();
    }
}
