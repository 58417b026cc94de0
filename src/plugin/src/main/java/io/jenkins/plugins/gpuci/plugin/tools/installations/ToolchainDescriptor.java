package io.jenkins.plugins.gpuci.plugin.tools.installations;

import com.google.common.base.Throwables;
import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.model.PersistentDescriptor;
import hudson.tools.InstallSourceProperty;
import hudson.tools.ToolDescriptor;
import hudson.tools.ToolInstaller;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.json.JSONObject;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerRequest2;

/** The tools of one kind, as the Tools page saves them and as a job chooses among them. */
@Restricted(NoExternalUse.class)
public abstract class ToolchainDescriptor<T extends ToolchainInstallation> extends ToolDescriptor<T>
        implements PersistentDescriptor {
    final transient Kind kind;

    ToolchainDescriptor(Kind kind) {
        this.kind = kind;
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return kind.displayName();
    }

    @Override
    @SuppressWarnings("unchecked")
    public void setInstallations(T... installations) {
        Arrays.stream(installations)
                .flatMap(tool -> Stream.ofNullable(tool.getProperties().get(InstallSourceProperty.class)))
                .flatMap(sources -> sources.installers.getAll(ToolchainInstaller.class).stream())
                .forEach(installer -> SettingChecks.require(() -> installer.request(kind)));
        super.setInstallations(installations);
        save();
    }

    @Override
    public List<? extends ToolInstaller> getDefaultInstallers() {
        return List.of(new ToolchainInstaller(null, "latest"));
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        try {
            return super.configure(request, form);
        } catch (IllegalArgumentException e) {
            throw new FormException(Throwables.getRootCause(e).getMessage(), "name");
        }
    }

    /** A choice that no tool answers to stays in the list, so that saving the job does not erase it. */
    ListBoxModel names(@CheckForNull String chosen) {
        ListBoxModel names = new ListBoxModel();
        names.add("None", "");
        for (ToolchainInstallation tool : getInstallations()) {
            names.add(tool.getName());
        }
        if (isMissing(chosen)) {
            names.add(chosen + " (missing)", chosen);
        }
        return names;
    }

    FormValidation checkChoice(@CheckForNull String chosen) {
        return isMissing(chosen) ? FormValidation.warning(absence(chosen)) : FormValidation.ok();
    }

    ToolchainInstallation named(String name) throws AbortException {
        return toolNamed(name).orElseThrow(() -> new AbortException(absence(name)));
    }

    private boolean isMissing(@CheckForNull String chosen) {
        return chosen != null && !chosen.isEmpty() && toolNamed(chosen).isEmpty();
    }

    private Optional<T> toolNamed(String name) {
        return Arrays.stream(getInstallations())
                .filter(tool -> name.equals(tool.getName()))
                .findFirst();
    }

    private String absence(String name) {
        return "There is no " + getDisplayName() + " tool named '" + name
                + "'. Add it in Manage Jenkins > Tools, or choose another.";
    }
}
