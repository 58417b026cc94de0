package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import io.jenkins.plugins.gpuci.engine.lease.SharingRules;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import jenkins.model.GlobalConfiguration;
import net.sf.json.JSONArray;
import net.sf.json.JSONObject;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** The administrator's rules. They are kept here and not on the jobs, whose properties a Jenkinsfile can set. */
@Extension
@Symbol("gpuSharing")
public final class SharingConfiguration extends GlobalConfiguration {
    private volatile List<SharingRule> rules = new ArrayList<>();

    public SharingConfiguration() {
        if (!DamagedFiles.load(getConfigFile(), this, this::toSharingRules)) {
            rules = new ArrayList<>();
        }
    }

    public static SharingConfiguration get() {
        return ExtensionList.lookupSingleton(SharingConfiguration.class);
    }

    public synchronized List<SharingRule> getRules() {
        return List.copyOf(rules);
    }

    @DataBoundSetter
    public synchronized void setRules(List<SharingRule> rules) {
        Set<String> paths = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (SharingRule rule : rules) {
            if (!paths.add(rule.getPath())) {
                throw new IllegalArgumentException(
                        "There are two rules for " + rule.getPath() + "; put both settings in one");
            }
        }
        this.rules = new ArrayList<>(rules);
        save();
        Leases.get().follow(toSharingRules());
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        try {
            JSONArray given = form.has("rules") ? JSONArray.fromObject(form.get("rules")) : new JSONArray();
            setRules(given.stream()
                    .map(rule -> SharingRule.fromForm(request, (JSONObject) rule))
                    .toList());
        } catch (IllegalArgumentException e) {
            throw new FormException(ExceptionUtils.getRootCause(e).getMessage(), e, "rules");
        }
        return true;
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return "GPU sharing";
    }

    /** Each part is that of the nearest rule that has one. It takes no lock, and so may be called under the scheduler's. */
    @Restricted(NoExternalUse.class)
    public Order.Billing billingOf(String owner) {
        List<SharingRule> around = Owners.paths(owner).stream()
                .flatMap(path -> rules.stream().filter(rule -> rule.getPath().equalsIgnoreCase(path)))
                .toList();
        return new Order.Billing(
                nearest(around, SharingRule::getAccount),
                nearest(around, SharingRule::getQos),
                nearest(around, SharingRule::getPriorityClass));
    }

    @CheckForNull
    private static String nearest(List<SharingRule> outermostFirst, Function<SharingRule, String> part) {
        return outermostFirst.stream()
                .map(part)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }

    /** Takes the rules for an item, and for what is in it, to its new name. They replace any that were waiting there. */
    synchronized SharingRules move(String from, String to) {
        List<SharingRule> moved = rules.stream()
                .filter(rule -> rule.isWithin(from))
                .map(rule -> rule.at(to + rule.getPath().substring(from.length())))
                .toList();
        if (!moved.isEmpty()) {
            List<SharingRule> all = new ArrayList<>(rules);
            all.removeIf(rule -> rule.isWithin(from)
                    || moved.stream().anyMatch(arrival -> arrival.getPath().equalsIgnoreCase(rule.getPath())));
            all.addAll(moved);
            rules = all;
            save();
        }
        return toSharingRules();
    }

    SharingRules toSharingRules() {
        Map<String, Integer> maxCards = new LinkedHashMap<>();
        Map<String, Integer> priorities = new LinkedHashMap<>();
        for (SharingRule rule : rules) {
            maxCards.compute(rule.getPath(), (path, none) -> rule.getMaxCards());
            priorities.compute(rule.getPath(), (path, none) -> rule.getPriority());
        }
        return new SharingRules(maxCards, priorities);
    }
}
