package io.jenkins.plugins.gpuci.plugin.tools.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import io.jenkins.plugins.gpuci.plugin.tools.RequestForm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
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

    public abstract static class ToolchainStepDescriptor extends NamedStepDescriptor
            implements CustomDescribableModel, RequestForm {
        private final transient Kind kind;

        ToolchainStepDescriptor(String functionName, Kind kind) {
            super(
                    functionName,
                    "Run a block with " + kind.displayName(),
                    Run.class,
                    Node.class,
                    FilePath.class,
                    EnvVars.class,
                    TaskListener.class);
            this.kind = kind;
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return Objects.toString(arguments.get("version"), null);
        }

        /** Takes lists where the form has text, and refuses the misspelt option that Jenkins would only warn of. */
        @NonNull
        @Override
        public Map<String, Object> customInstantiate(@NonNull Map<String, Object> arguments) {
            Map<String, Object> result = new HashMap<>(arguments);
            List<String> named = arguments.keySet().stream()
                    .filter(name -> !name.equals(UninstantiatedDescribable.ANONYMOUS_KEY))
                    .toList();
            try {
                Options.requireKnown(getFunctionName(), named, ToolchainRequest.optionsOf(kind));
            } catch (GpuCiException e) {
                throw new IllegalArgumentException(e.getMessage());
            }
            result.replaceAll((name, value) -> AS_TEXT.contains(name) ? asText(value) : value);
            return result;
        }

        private static String asText(@CheckForNull Object value) {
            return Values.items(value).stream()
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .collect(Collectors.joining(", "));
        }
    }
}
