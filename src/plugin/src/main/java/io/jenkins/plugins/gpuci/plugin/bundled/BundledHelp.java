package io.jenkins.plugins.gpuci.plugin.bundled;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Job;
import hudson.model.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jenkinsci.plugins.workflow.cps.CpsScript;
import org.jenkinsci.plugins.workflow.cps.GlobalVariable;
import org.jenkinsci.plugins.workflow.cps.GlobalVariableSet;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Puts the library's steps in the Global Variable Reference, where Jenkins lists only those that the job's last successful
 * build loaded. It gives no build a variable.
 */
@Extension(ordinal = -100)
@Restricted(NoExternalUse.class)
public final class BundledHelp extends GlobalVariableSet {
    private static final Pattern HELP_FILE = Pattern.compile("vars/(\\w+)\\.txt");

    private final Map<String, GlobalVariable> steps = new TreeMap<>();

    public BundledHelp() throws IOException {
        try (ZipInputStream library = new ZipInputStream(BundledLibraryRetriever.archive())) {
            for (ZipEntry entry = library.getNextEntry(); entry != null; entry = library.getNextEntry()) {
                Matcher help = HELP_FILE.matcher(entry.getName());
                if (help.matches()) {
                    String text = new String(library.readAllBytes(), StandardCharsets.UTF_8);
                    steps.put(help.group(1), new StepHelp(help.group(1), text));
                }
            }
        }
    }

    @NonNull
    @Override
    public Collection<GlobalVariable> forRun(@CheckForNull Run<?, ?> run) {
        return List.of();
    }

    @NonNull
    @Override
    public Collection<GlobalVariable> forJob(@CheckForNull Job<?, ?> job) {
        Map<String, GlobalVariable> unlisted = new TreeMap<>(steps);
        ExtensionList.lookup(GlobalVariableSet.class).stream()
                .filter(other -> other != this)
                .flatMap(other -> other.forJob(job).stream())
                .forEach(listed -> unlisted.remove(listed.getName()));
        return unlisted.values();
    }

    @Restricted(NoExternalUse.class)
    public static final class StepHelp extends GlobalVariable {
        private final String name;
        private final String text;

        private StepHelp(String name, String text) {
            this.name = name;
            this.text = text;
        }

        @NonNull
        @Override
        public String getName() {
            return name;
        }

        public String getText() {
            return text;
        }

        @NonNull
        @Override
        public Object getValue(@NonNull CpsScript script) {
            throw new UnsupportedOperationException(name + " needs @Library('gpu-ci') _");
        }
    }
}
