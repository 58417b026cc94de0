package gpuci

/**
 * Runs the rest of a cell, and publishes its reports and artifacts however that ends. If it passes, a pattern that matches
 * nothing is an error, unless tests that were left out may be what writes the files.
 * The body returns whether its tests `ran`, and the `facts` of its evidence, unless a suite has stated that.
 */
void publishAfter(Map cell, boolean compileOnly, boolean archivedEarly, Closure<Map> body) {
    Map done = null
    salvagingOnFailure(cell) { done = body.call() }
    if (cell.junit || cell.artifacts) {
        cellPhase 'publish'
    }
    boolean archived = archive(cell) || archivedEarly
    report(cell, done.ran)
    if (cell.artifacts && !archived && (done.ran || compileOnly)) {
        error "No file matches the artifacts '${cell.artifacts.join(', ')}'."
    }
    if (done.facts) {
        Map counts = cell.junit ? new Engine().ask('CountCases', patterns: cell.junit.join(',')) : null
        new Evidence().state(done.facts + [counts: counts])
    }
}

/** For a build whose tests run elsewhere, and so publish its reports. Returns whether it left any artifact. */
boolean publishEarly(Map cell, Closure body) {
    salvagingOnFailure(cell, body)
    return archive(cell)
}

/** The first failure is the one to tell: a lost agent is retried only if its own exception goes on. */
@SuppressWarnings(['CatchException', 'CatchThrowable'])
private void salvagingOnFailure(Map cell, Closure body) {
    try {
        body.call()
    } catch (Throwable failure) {
        try {
            archive(cell)
            report(cell, false)
        } catch (Exception second) {
            echo "Cannot publish what ${cell.name} left: ${second}"
        }
        throw failure
    }
}

private boolean archive(Map cell) {
    return cell.artifacts && archiveCellArtifacts(cell: cell.name, patterns: cell.artifacts.join(','))
}

private void report(Map cell, boolean required) {
    if (cell.junit) {
        new Cells().publish(testResults: cell.junit.join(','), allowEmptyResults: !required)
    }
}
