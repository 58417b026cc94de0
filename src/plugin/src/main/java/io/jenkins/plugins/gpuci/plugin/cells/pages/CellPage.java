package io.jenkins.plugins.gpuci.plugin.cells.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Functions;
import hudson.Util;
import hudson.model.Api;
import hudson.model.Item;
import hudson.model.ModelObject;
import hudson.model.Run;
import hudson.util.HttpResponses;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.plugin.cells.CellGraph;
import io.jenkins.plugins.gpuci.plugin.cells.CellLog;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.cells.RerunRequests;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import io.jenkins.plugins.gpuci.plugin.usage.UsedLease;
import io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.util.VirtualFile;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;
import org.kohsuke.stapler.verb.GET;
import org.kohsuke.stapler.verb.POST;

/** One cell's page. It is made for each request. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class CellPage implements ModelObject, StaplerProxy {
    private static final int MOST_ARTIFACTS = 100;

    private final Run<?, ?> run;
    private final CellView cell;

    /** @param url from its build's */
    @ExportedBean
    public record Artifact(@Exported String name, @Exported String url) {}

    CellPage(Run<?, ?> run, CellView cell) {
        this.run = run;
        this.cell = cell;
    }

    public Run<?, ?> run() {
        return run;
    }

    @Exported(merge = true)
    public CellView getCell() {
        return cell;
    }

    public TimeAxis getAxis() {
        return new TimeAxis(List.of(cell));
    }

    public BuildUsage usage() {
        return cell.entry.usageIn(run);
    }

    @Exported(inline = true)
    public List<UsedLease> getLeases() {
        return usage().getLeases();
    }

    @Exported(inline = true)
    public List<UsedToolchain> getToolchains() {
        return usage().getToolchains();
    }

    /** The first of those in the folder that has its name. */
    @Exported(inline = true)
    public List<Artifact> getArtifacts() throws IOException {
        VirtualFile root = run.getArtifactManager().root();
        String folder = cell.getName();
        if (Functions.isArtifactsPermissionEnabled() && !run.hasPermission(Run.ARTIFACTS)
                || Stream.of(root.list()).noneMatch(file -> file.getName().equals(folder))) {
            return List.of();
        }
        return root.child(folder).list("**", null, false).stream()
                .sorted()
                .limit(MOST_ARTIFACTS)
                .map(path -> new Artifact(
                        path,
                        Stream.of((folder + "/" + path).split("/"))
                                .map(Util::rawEncode)
                                .collect(Collectors.joining("/", "artifact/", ""))))
                .toList();
    }

    /** Null for a cell inside another, which is run only with that one. */
    @CheckForNull
    @Exported
    public String getRepeat() {
        return cell.entry.inner ? null : RepeatLine.of(run, cell.getName());
    }

    public boolean isRerunOffered() {
        return RerunRequests.isOffered(run, cell.entry);
    }

    public boolean isBesideOthersYetToPass() {
        return CellSummary.entriesOf(run).stream().anyMatch(other -> other != cell.entry && other.isYetToPass());
    }

    public List<LogSection> getSections() throws IOException {
        return LogSection.of(cell, log());
    }

    @GET
    public void doLog(StaplerResponse2 response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        Writer text = response.getWriter();
        log().read(line -> text.write(line.text()));
    }

    /** For the page's script: a piece between two places, of the section that begins at {@code from}. */
    @GET
    public void doExcerpt(
            StaplerResponse2 response,
            @QueryParameter long from,
            @QueryParameter long next,
            @QueryParameter long start,
            @QueryParameter long end,
            @QueryParameter boolean last)
            throws IOException {
        CellLog piece = log().begunBetween(from, next).between(start, end);
        response.setContentType("application/json;charset=UTF-8");
        Json.MAPPER.writeValue(response.getWriter(), LogExcerpt.of(piece, last));
    }

    /** @param all whether the other cells that keep the build from passing run too */
    @POST
    public HttpResponse doRerun(@QueryParameter boolean all) {
        run.checkPermission(Item.BUILD);
        RerunRequests.schedule(run, cell.entry, all);
        return HttpResponses.redirectViaContextPath(run.getParent().getUrl());
    }

    private CellLog log() throws IOException {
        return CellLog.of(run, CellGraph.of(run, cell.entry));
    }

    public Api getApi() {
        return new Api(this);
    }

    @Override
    public Object getTarget() {
        run.checkPermission(Item.READ);
        return this;
    }

    @Override
    public String getDisplayName() {
        return cell.getName();
    }
}
