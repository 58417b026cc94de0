package io.jenkins.plugins.gpuci.cli.run.declarative;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.steps.Unsupported;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.codehaus.groovy.runtime.typehandling.DefaultTypeTransformation;
import org.codehaus.plexus.util.SelectorUtils;

/** Evaluates {@code when} and {@code post} conditions. */
record Conditions(Build build) {
    boolean allHold(List<Directive> conditions) {
        return conditions.stream().allMatch(this::holds);
    }

    static boolean postApplies(String condition, BuildResult result) {
        return switch (condition) {
            case "always", "cleanup" -> true;
            case "unsuccessful" -> result != BuildResult.SUCCESS;
            case "notBuilt" -> result == BuildResult.NOT_BUILT;
            default -> result == BuildResult.named(condition);
        };
    }

    private boolean holds(Directive condition) {
        Map<?, ?> named = condition.namedArguments();
        return switch (condition.name()) {
            case "expression" ->
                DefaultTypeTransformation.castToBoolean(condition.code().call());
            case "branch" -> matches("BRANCH_NAME", condition.argument("pattern"), named);
            case "tag", "buildingTag" -> matches("TAG_NAME", condition.argument("pattern"), named);
            case "changeRequest" -> isChangeRequest(named);
            case "environment" ->
                String.valueOf(named.get("value")).equals(variable(String.valueOf(named.get("name"))));
            case "equals" -> DefaultTypeTransformation.compareEqual(named.get("expected"), named.get("actual"));
            case "not" -> !allHold(condition.children());
            case "anyOf" -> condition.children().stream().anyMatch(this::holds);
            default -> allHold(condition.children());
        };
    }

    private boolean isChangeRequest(Map<?, ?> named) {
        if (!Set.of("target", "comparator").containsAll(named.keySet())) {
            throw new Unsupported("changeRequest with anything but target");
        }
        Object target = named.get("target");
        return !variable("CHANGE_ID").isEmpty() && (target == null || matches("CHANGE_TARGET", target, named));
    }

    private boolean matches(String variableName, Object pattern, Map<?, ?> named) {
        String value = variable(variableName);
        if (value.isEmpty() || pattern == null) {
            return !value.isEmpty();
        }
        return switch (Objects.toString(named.get("comparator"), named.containsKey("target") ? "EQUALS" : "GLOB")) {
            case "EQUALS" -> value.equals(pattern.toString());
            case "REGEXP" -> value.matches(pattern.toString());
            default -> SelectorUtils.matchPath(pattern.toString(), value, "/", false);
        };
    }

    private String variable(String name) {
        return build.environment().getOrDefault(name, "");
    }
}
