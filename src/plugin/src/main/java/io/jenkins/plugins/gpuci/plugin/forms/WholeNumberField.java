package io.jenkins.plugins.gpuci.plugin.forms;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import hudson.util.FormValidation;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.json.JSONObject;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A form's field, checked alike as it is typed and as it is saved. Jenkins's own binding would read 1.5 or a blank as 0. */
@Restricted(NoExternalUse.class)
public record WholeNumberField(String name, String title, int least, int most) {
    private static final Pattern WHOLE = Pattern.compile("([-+]?\\d{1,10})(\\.0*)?");

    public Optional<Integer> read(@CheckForNull String typed) {
        Matcher number = WHOLE.matcher(Util.fixNull(typed).strip());
        return Optional.of(number)
                .filter(Matcher::matches)
                .map(whole -> Long.valueOf(whole.group(1)))
                .filter(value -> value >= least && value <= most)
                .map(Long::intValue);
    }

    public FormValidation check(@CheckForNull String typed) {
        return read(typed).isPresent() ? FormValidation.ok() : FormValidation.error(rule());
    }

    /** The form, ready for binding. */
    public JSONObject require(JSONObject form) {
        int value = read(form.optString(name)).orElseThrow(() -> new FormRefusal(rule()));
        return form.element(name, value);
    }

    public FormValidation checkUnlessBlank(@CheckForNull String typed) {
        return Util.fixNull(typed).isBlank() ? FormValidation.ok() : check(typed);
    }

    public JSONObject requireUnlessBlank(JSONObject form) {
        return form.optString(name).isBlank() ? form : require(form);
    }

    private String rule() {
        String rule = title + " must be a whole number";
        if (most != Integer.MAX_VALUE) {
            return rule + " from " + least + " to " + most;
        }
        return least == Integer.MIN_VALUE ? rule : rule + ", " + least + " or more";
    }
}
