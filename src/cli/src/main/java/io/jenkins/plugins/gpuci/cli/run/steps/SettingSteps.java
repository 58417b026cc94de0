package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.Parameters;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Steps that give a build its parameters, variables and credentials. */
record SettingSteps(Build build) {
    void addTo(Steps steps) {
        steps.addEffect("properties", this::properties, "properties");
        steps.add("gpuCiParameters", this::offerParameters, "call", "parameters", "properties");
        // A run has no earlier one whose defaults it could have been given.
        steps.add("refreshParameters", call -> null);
        steps.add("withEnv", this::withEnv, "overrides");
        steps.add("withCredentials", this::withCredentials, "bindings");
    }

    /** As on Jenkins, the first definition of a name holds. */
    private void properties(Call call) {
        Set<Object> names = new HashSet<>();
        parametersAmong(call.list("properties"))
                .filter(each -> names.add(each.named().get("name")))
                .forEach(each -> build.parameters().declare(each.name(), each.named()));
    }

    private Map<Object, Object> offerParameters(Call call) {
        for (Object given : call.list("properties")) {
            if (!(given instanceof Symbol || given instanceof Map)) {
                throw new StepFailure("gpuPipeline's 'properties' takes job properties, such as"
                        + " disableConcurrentBuilds(), and '" + given + "' is not one.");
            }
        }
        Parameters parameters = build.parameters();
        parametersAmong(call.list("properties")).forEach(each -> parameters.offer(each.name(), each.named()));
        Map<Object, Object> values = new LinkedHashMap<>();
        for (Object each : call.list("parameters")) {
            Map<Object, Object> offer = new LinkedHashMap<>((Map<?, ?>) each);
            Object offered = offer.get("name");
            String name = offered + (call.number("call") == 1 ? "" : "_" + call.number("call"));
            offer.putAll(Map.of("name", name, "trim", true));
            parameters.offer(offer.get("defaultValue") instanceof Boolean ? "booleanParam" : "string", offer);
            values.put(offered, parameters.values().get(name));
        }
        parameters.refuseUndeclaredSoFar();
        return values;
    }

    /** Only parameters mean anything without a controller. */
    private static Stream<Symbol> parametersAmong(List<?> properties) {
        return symbols(properties).stream()
                .filter(property -> property.name().equals("parameters"))
                .flatMap(
                        property -> property.argument() instanceof List<?> list ? symbols(list).stream() : Stream.of());
    }

    private Object withEnv(Call call) {
        Map<String, String> changes = new LinkedHashMap<>();
        for (String override : call.texts("overrides")) {
            String[] parts = override.split("=", 2);
            if (parts.length < 2) {
                throw new StepFailure("withEnv takes NAME=value, not '" + override + "'");
            }
            changes.put(parts[0].strip(), parts[1]);
        }
        return build.within(build.scope().withVariables(changes), call.body());
    }

    /** Skipping the block is what keeps a local run from publishing anything unasked. */
    private Object withCredentials(Call call) throws IOException {
        Map<String, String> secrets = new LinkedHashMap<>();
        for (Symbol binding : symbols(call.list("bindings"))) {
            Call names = Call.of(binding.name(), List.of("credentialsId", "variable"), List.of(binding.named()));
            String id = names.text("credentialsId");
            Path file = build.request().credentials().get(id);
            if (build.request().dryRun()) {
                secrets.put(names.text("variable"), "****");
            } else if (file == null) {
                return build.skip("needs --credential " + id + "=FILE"
                        + (build.request().cells().all() ? "" : ", and no --cell"));
            } else {
                secrets.put(names.text("variable"), binding.name().equals("file") ? file.toString() : secretText(file));
            }
        }
        return build.within(build.scope().withVariables(secrets), call.body());
    }

    private String secretText(Path file) throws IOException {
        String secret = Texts.trimmed(Files.readString(file));
        build.log().mask(secret);
        return secret;
    }

    private static List<Symbol> symbols(List<?> values) {
        if (!values.stream().allMatch(Symbol.class::isInstance)) {
            throw new Unsupported("the $class form of a property or a credential");
        }
        return values.stream().map(Symbol.class::cast).toList();
    }
}
