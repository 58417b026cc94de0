package io.jenkins.plugins.gpuci.cli.run.script;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.steps.Unsupported;
import java.util.List;
import java.util.Map;

/** The global {@code currentBuild}. */
public final class CurrentBuild {
    private final Build build;
    private String description;
    private String displayName = "#1";

    CurrentBuild(Build build) {
        this.build = build;
    }

    /** Null while nothing has gone wrong, as on Jenkins. */
    public String getResult() {
        return build.root().result() == BuildResult.SUCCESS ? null : getCurrentResult();
    }

    public void setResult(String result) {
        build.root().worsen(BuildResult.named(result));
    }

    public String getCurrentResult() {
        return build.root().result().name();
    }

    public int getNumber() {
        return 1;
    }

    public String getDescription() {
        return description;
    }

    public void setDescription(String text) {
        description = text;
    }

    public String getDisplayName() {
        return displayName;
    }

    public void setDisplayName(String text) {
        displayName = text;
    }

    public List<Map<String, String>> getBuildCauses() {
        String user = System.getProperty("user.name");
        return List.of(
                build.request().manual()
                        ? Map.of("_class", "hudson.model.Cause$UserIdCause", "userId", user, "userName", user)
                        : Map.of("_class", "jenkins.branch.BranchEventCause"));
    }

    public List<Map<String, String>> getBuildCauses(String className) {
        return getBuildCauses().stream()
                .filter(cause -> className.equals(cause.get("_class")))
                .toList();
    }

    public Object propertyMissing(String name) {
        throw new Unsupported("currentBuild." + name);
    }
}
