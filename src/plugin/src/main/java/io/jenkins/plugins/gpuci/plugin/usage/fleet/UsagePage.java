package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import hudson.model.Api;
import hudson.model.ModelObject;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.history.Period;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.verb.GET;

/** Where the fleet's card-hours went. The fleet page makes one of these for each request. */
@Restricted(NoExternalUse.class)
public final class UsagePage implements ModelObject, StaplerProxy {
    private Period period = Period.WEEK;
    private String zone;

    @Override
    public Object getTarget() {
        Jenkins.get().checkPermission(Jenkins.READ);
        StaplerRequest2 request = Stapler.getCurrentRequest2();
        String asked = Util.fixEmptyAndTrim(request.getParameter("period"));
        zone = Util.fixEmptyAndTrim(request.getParameter("zone"));
        try {
            period = asked == null ? period : Period.parse(asked);
            zoneOf(zone);
        } catch (GpuCiException e) {
            throw HttpResponses.errorWithoutStack(400, e.getMessage());
        } catch (DateTimeException e) {
            throw HttpResponses.errorWithoutStack(400, "The zone must be a time zone, such as Europe/Paris");
        }
        return this;
    }

    public List<Period> getPeriods() {
        return List.of(Period.values());
    }

    /** @param usersZone empty if they have set none. Jenkins tells it only to views. */
    public UsageView viewFor(String usersZone) {
        ZoneId chosen = zoneOf(zone == null ? Util.fixEmpty(usersZone) : zone);
        return new UsageView(FleetHistory.get().report(period, chosen), chosen, new Viewer());
    }

    public Api getApi() {
        return new Api(viewFor(""));
    }

    @GET
    public void doCsv(StaplerResponse2 response) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=gpu-usage-" + period.id() + ".csv");
        response.getWriter().write(UsageCsv.of(viewFor("")));
    }

    @Override
    public String getDisplayName() {
        return "Usage";
    }

    private static ZoneId zoneOf(@CheckForNull String name) {
        return name == null ? ZoneId.systemDefault() : ZoneId.of(name, ZoneId.SHORT_IDS);
    }
}
