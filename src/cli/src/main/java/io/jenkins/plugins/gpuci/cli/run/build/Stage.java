package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What became of one stage. */
public final class Stage {
    private final Stage parent;
    private final List<String> path;
    private final List<Stage> children = new ArrayList<>();
    private final Set<String> skips = new LinkedHashSet<>();
    private BuildResult result = BuildResult.SUCCESS;
    private Duration duration = Duration.ZERO;
    private boolean worked;
    private String warning = "";
    private Cell cell;
    private Path log;

    Stage(Stage parent, List<String> path) {
        this.parent = parent;
        this.path = path;
    }

    Stage addChild(String childName) {
        Stage child = new Stage(
                this, Stream.concat(path.stream(), Stream.of(childName)).toList());
        children.add(child);
        return child;
    }

    public String name() {
        return path.isEmpty() ? "" : path.get(path.size() - 1);
    }

    /** Its name, after those of the stages around it. */
    List<String> path() {
        return path;
    }

    public List<Stage> children() {
        return children;
    }

    /** This one, and then those inside it in the order that they began. */
    public Stream<Stage> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Stage::tree));
    }

    public BuildResult result() {
        return result;
    }

    public void worsen(BuildResult other) {
        result = result.worst(other);
    }

    /** Makes the result worse without stopping anything. */
    public void warn(BuildResult other, String why) {
        if (result.worst(other) != result) {
            warning = why;
        }
        worsen(other);
    }

    /** Why the result is what it is, if nothing was thrown. */
    public String warning() {
        return warning;
    }

    public Optional<Cell> cell() {
        return Optional.ofNullable(cell);
    }

    /** Its own, or that of the nearest stage around it. */
    public Optional<Cell> enclosingCell() {
        return cell().or(() -> Optional.ofNullable(parent).flatMap(Stage::enclosingCell));
    }

    public void runs(Cell own) {
        cell = own;
    }

    public Optional<Path> log() {
        return Optional.ofNullable(log);
    }

    public void logsTo(Path file) {
        log = file;
    }

    public Duration duration() {
        return duration;
    }

    void took(Duration time) {
        duration = time;
    }

    void noteSkip(String reason) {
        skips.add(reason);
    }

    public void noteWork() {
        worked = true;
    }

    /** Why some or all of it did not run. */
    public Set<String> skips() {
        return skips;
    }

    /** Something was passed over, and no command ran instead. */
    public boolean skipped() {
        return result == BuildResult.SUCCESS
                && !worked
                && !(skips.isEmpty() && children.isEmpty())
                && children.stream().allMatch(Stage::skipped);
    }
}
