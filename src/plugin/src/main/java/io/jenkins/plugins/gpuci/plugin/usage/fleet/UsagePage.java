package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import hudson.Util;
import hudson.model.Api;
import hudson.model.ModelObject;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.history.Period;
import java.io.IOException;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.verb.GET;

/** Where the fleet's card-hours went. The fleet page makes one of these for each request. */
@Restricted(NoExternalUse.class)
public final class UsagePage implements ModelObject, StaplerProxy {
    private Period period = Period.WEEK;
    private UsageView view;

    @Override
    public Object getTarget() {
        Jenkins.get().checkPermission(Jenkins.READ);
        String asked = Util.fixEmptyAndTrim(Stapler.getCurrentRequest2().getParameter("period"));
        try {
            period = asked == null ? period : Period.parse(asked);
        } catch (GpuCiException e) {
            throw HttpResponses.errorWithoutStack(400, e.getMessage());
        }
        return this;
    }

    public List<Period> getPeriods() {
        return List.of(Period.values());
    }

    public UsageView getView() {
        if (view == null) {
            view = new UsageView(FleetHistory.get().report(period), new Viewer());
        }
        return view;
    }

    public Api getApi() {
        return new Api(getView());
    }

    @GET
    public void doCsv(StaplerResponse2 response) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=gpu-usage-" + period.id() + ".csv");
        response.getWriter().write(UsageCsv.of(getView()));
    }

    @Override
    public String getDisplayName() {
        return "Usage";
    }
}
