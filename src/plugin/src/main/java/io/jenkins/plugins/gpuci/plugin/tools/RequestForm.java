package io.jenkins.plugins.gpuci.plugin.tools;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Checks the fields that name a toolchain, for steps and installers alike. It reads nothing but its arguments. */
@Restricted(NoExternalUse.class)
public interface RequestForm {
    Kind kind();

    static ToolchainRequest request(
            Kind kind, String version, @CheckForNull String components, @CheckForNull String architectures)
            throws GpuCiException {
        return ToolchainRequest.of(
                kind, version, List.of(Util.fixNull(components)), List.of(Util.fixNull(architectures)));
    }

    /** Whether the form has the field for a host compiler. */
    default boolean takesHostCompiler() {
        return kind() != Kind.OPENCL;
    }

    @POST
    default FormValidation doCheckHostCompiler(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.READ);
        return SettingChecks.validate(
                () -> request(kind(), "latest", null, null).withHostCompiler(value));
    }

    @POST
    default FormValidation doCheckVersion(@QueryParameter String value) {
        return check(value, null, null);
    }

    @POST
    default FormValidation doCheckComponents(@QueryParameter String value) {
        return check("latest", value, null);
    }

    @POST
    default FormValidation doCheckArchitectures(@QueryParameter String value) {
        return check("latest", null, value);
    }

    private FormValidation check(String version, @CheckForNull String components, @CheckForNull String architectures) {
        Jenkins.get().checkPermission(Jenkins.READ);
        return SettingChecks.validate(() -> request(kind(), version, components, architectures));
    }
}
