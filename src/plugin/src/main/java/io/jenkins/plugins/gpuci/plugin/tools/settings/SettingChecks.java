package io.jenkins.plugins.gpuci.plugin.tools.settings;

import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lets forms and setters use the engine's readers, so that all of them refuse a value in the same words. */
@Restricted(NoExternalUse.class)
public final class SettingChecks {
    private SettingChecks() {}

    @FunctionalInterface
    public interface Reader<T> {
        T read() throws GpuCiException;
    }

    public static FormValidation validate(Reader<?> reader) {
        try {
            reader.read();
            return FormValidation.ok();
        } catch (GpuCiException e) {
            return FormValidation.error(e.getMessage());
        }
    }

    public static <T> T require(Reader<T> reader) {
        try {
            return reader.read();
        } catch (GpuCiException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
