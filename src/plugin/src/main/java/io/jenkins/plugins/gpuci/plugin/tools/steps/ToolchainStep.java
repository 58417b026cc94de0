package io.jenkins.plugins.gpuci.plugin.tools.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.tools.RequestForm;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;

/** Runs a block with a toolchain, which is installed first if the node lacks it. */
@Restricted(NoExternalUse.class)
public abstract class ToolchainStep extends Step {
    private static final List<String> AS_TEXT = List.of("components", "architectures", "hostCompiler");

    private final String version;
    private String components;
    private String architectures;

    /** @param version text or a bare number; Declarative would refuse the number if this were a {@code String} */
    ToolchainStep(@CheckForNull Object version) {
        this.version = Objects.toString(version, "").strip();
    }

    public String getVersion() {
        return version;
    }

    @CheckForNull
    public String getComponents() {
        return components;
    }

    @DataBoundSetter
    public void setComponents(@CheckForNull String components) {
        this.components = Util.fixEmptyAndTrim(components);
    }

    @CheckForNull
    public String getArchitectures() {
        return architectures;
    }

    /** Like the version, it may be a bare number. */
    @DataBoundSetter
    public void setArchitectures(@CheckForNull Object architectures) {
        this.architectures = Util.fixEmptyAndTrim(Objects.toString(architectures, null));
    }

    @CheckForNull
    String getHostCompiler() {
        return null;
    }

    @Override
    public StepExecution start(StepContext context) {
        Kind kind = ((ToolchainStepDescriptor) getDescriptor()).kind;
        return new ToolchainExecution(context, kind, version, components, architectures, getHostCompiler());
    }

    public abstract static class ToolchainStepDescriptor extends StepDescriptor
            implements CustomDescribableModel, RequestForm {
        private final transient String functionName;
        private final transient Kind kind;

        ToolchainStepDescriptor(String functionName, Kind kind) {
            this.functionName = functionName;
            this.kind = kind;
        }

        @Override
        public String getFunctionName() {
            return functionName;
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Run a block with " + kind.displayName();
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, Node.class, FilePath.class, EnvVars.class, TaskListener.class);
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return Objects.toString(arguments.get("version"), null);
        }

        /** Takes lists where the form has text, and refuses the misspelt option that Jenkins would only warn of. */
        @NonNull
        @Override
        public Map<String, Object> customInstantiate(@NonNull Map<String, Object> arguments) {
            List<String> options = ToolchainRequest.optionsOf(kind);
            Map<String, Object> result = new HashMap<>();
            arguments.forEach((name, value) -> {
                if (!options.contains(name) && !name.equals(UninstantiatedDescribable.ANONYMOUS_KEY)) {
                    throw new IllegalArgumentException(getFunctionName() + " has no option '" + name + "'. Use one of: "
                            + String.join(", ", options) + ".");
                }
                result.put(name, AS_TEXT.contains(name) ? asText(value) : value);
            });
            return result;
        }

        private static String asText(@CheckForNull Object value) {
            Stream<?> items = value instanceof Object[] array
                    ? Arrays.stream(array)
                    : value instanceof Collection<?> list ? list.stream() : Stream.of(value);
            return items.filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(", "));
        }
    }
}
