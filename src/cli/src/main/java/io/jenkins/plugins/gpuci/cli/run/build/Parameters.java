package io.jenkins.plugins.gpuci.cli.run.build;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The build's parameters: the values typed on the command line, and the defaults that the Jenkinsfile declares. */
public final class Parameters {
    private final Map<String, String> typed;
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final Set<String> declared = new LinkedHashSet<>();

    Parameters(Map<String, String> typed) {
        this.typed = typed;
        values.putAll(typed);
    }

    public Map<String, Object> values() {
        return Collections.unmodifiableMap(values);
    }

    public void declare(String kind, Map<?, ?> definition) {
        if (definition.get("name") == null) {
            throw new StepFailure("A " + kind + " parameter has no name; add name: 'NAME'");
        }
        String name = definition.get("name").toString();
        String text = typed.getOrDefault(name, Objects.toString(definition.get("defaultValue"), null));
        declared.add(name);
        values.put(
                name,
                switch (kind) {
                    case "booleanParam" -> text != null && truth(name, text.strip());
                    case "choice" -> choice(name, text, definition.get("choices"));
                    default -> text == null ? "" : Boolean.TRUE.equals(definition.get("trim")) ? text.trim() : text;
                });
    }

    /** Yields to a parameter of that name that is declared already. */
    public void offer(String kind, Map<?, ?> definition) {
        if (!declared.contains(String.valueOf(definition.get("name")))) {
            declare(kind, definition);
        }
    }

    /** Jenkins drops such a value in silence, which would hide a typing mistake here. */
    public void refuseUndeclared() {
        refuseUndeclared(name -> false);
    }

    /** Before work starts. A later call of {@code gpuPipeline} may still declare a name that ends in its number. */
    public void refuseUndeclaredSoFar() {
        refuseUndeclared(name -> declared.isEmpty() || name.matches(".+_\\d+"));
    }

    private void refuseUndeclared(Predicate<String> mayFollow) {
        for (String name : typed.keySet()) {
            if (!declared.contains(name) && !mayFollow.test(name)) {
                throw new StepFailure("The Jenkinsfile has no parameter " + name + "; it has "
                        + (declared.isEmpty() ? "none" : String.join(", ", declared)));
            }
        }
    }

    private static boolean truth(String name, String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new StepFailure("The parameter " + name + " is true or false, not '" + text + "'");
        }
        return Boolean.parseBoolean(text);
    }

    private static String choice(String name, String text, Object offered) {
        List<String> choices = offered instanceof Collection<?> list
                ? list.stream().map(String::valueOf).toList()
                : Objects.toString(offered, "").lines().toList();
        return choices.stream()
                .filter(choice -> text == null || choice.equals(text) || choice.equals(text.strip()))
                .findFirst()
                .orElseThrow(() ->
                        new StepFailure("The parameter " + name + " is one of " + choices + ", not '" + text + "'"));
    }
}
