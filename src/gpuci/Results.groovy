package gpuci

/**
 * Runs the rest of a cell, which returns whether its tests ran, and publishes its reports and artifacts however that ends.
 * If it passes, a pattern that matches nothing is an error, unless tests that were left out may be what writes the files.
 */
void publishAfter(Map cell, boolean compileOnly, boolean archivedEarly, Closure<Boolean> body) {
    boolean tested = false
    salvagingOnFailure(cell) { tested = body.call() }
    if (cell.junit || cell.artifacts) {
        cellPhase 'publish'
    }
    boolean archived = archive(cell) || archivedEarly
    Object counts = report(cell, tested)
    if (cell.artifacts && !archived && (tested || compileOnly)) {
        error "No file matches the artifacts '${cell.artifacts.join(', ')}'."
    }
    if (tested && cell.gpus && counts?.skipCount && counts.skipCount == counts.totalCount) {
        new Cells().doubt("Every test in ${cell.name} skipped itself, although it had a card. Check that the tests can use it.")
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

private Object report(Map cell, boolean required) {
    return cell.junit ? new Cells().publish(testResults: cell.junit.join(','), allowEmptyResults: !required) : null
}
