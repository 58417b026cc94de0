package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.Extension;
import hudson.console.ConsoleNote;
import hudson.util.Secret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.credentialsbinding.masking.SecretPatterns;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.log.TaskListenerDecorator;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What the log has masked for any step of a cell, since a report outlives the block that bound a secret. The log's own
 * filters are not run again, as that of {@code tee} would write to the user's file.
 */
@Restricted(NoExternalUse.class)
public final class CellSecrets implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Logger LOGGER = Logger.getLogger(CellSecrets.class.getName());

    private final HashSet<Secret> values = new HashSet<>();

    /** Those in force where tests were published. Only they know a pod's secrets. */
    private final ArrayList<TaskListenerDecorator> decorators = new ArrayList<>();

    public String mask(String text) throws IOException, InterruptedException {
        Pattern secrets = SecretPatterns.getAggregateSecretPattern(
                values.stream().map(Secret::getPlainText).toList());
        String masked =
                secrets.pattern().isEmpty() ? text : secrets.matcher(text).replaceAll("****");
        for (TaskListenerDecorator decorator : decorators) {
            masked = through(decorator, masked);
        }
        return masked;
    }

    /** One that only adds to a text, as a timestamp does, is ignored. */
    private static String through(TaskListenerDecorator decorator, String text)
            throws IOException, InterruptedException {
        StringBuilder masked = new StringBuilder();
        for (String line : text.lines().toList()) {
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            try (OutputStream log = decorator.decorate(written)) {
                log.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            }
            String logged = ConsoleNote.removeNotes(written.toString(StandardCharsets.UTF_8));
            masked.append(logged.contains(line) ? line + "\n" : logged);
        }
        return masked.toString().stripTrailing();
    }

    private void learn(Step step, StepContext context) throws IOException, InterruptedException {
        Set<String> sensitive = context.get(EnvironmentExpander.class).getSensitiveVariables();
        if (!sensitive.isEmpty()) {
            EnvVars variables = context.get(EnvVars.class);
            sensitive.forEach(name -> values.add(Secret.fromString(variables.get(name))));
        }
        if (step.getDescriptor().getFunctionName().equals("junit")) {
            Optional.ofNullable(context.get(TaskListenerDecorator.class)).ifPresent(decorators::add);
        }
    }

    @Extension
    public static final class Learner implements StepListener {
        @Override
        public void notifyOfNewStep(@NonNull Step step, @NonNull StepContext context) {
            try {
                RunningCell cell = context.get(RunningCell.class);
                if (cell != null) {
                    cell.secrets().learn(step, context);
                }
            } catch (IOException | InterruptedException e) {
                LOGGER.log(Level.WARNING, e, () -> "Cannot read the secrets of " + context);
            }
        }
    }
}
