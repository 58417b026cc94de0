package gpuci

/** Runs the cells that the engine has planned side by side. The body gets each one's work, and what it returns is listed. */
List inParallel(Map schedule, Closure body) {
    Map progress = [failFast: schedule.failFast, places: schedule.maxParallel ?: schedule.cells.size(), stopping: false]
    List results = schedule.cells.collect { null }
    Map branches = [failFast: schedule.failFast]
    schedule.cells.eachWithIndex { Map cell, int place ->
        if (cell.work == null) {
            return
        }
        int turn = branches.size() - 1
        branches[cell.name] = {
            stage(cell.name) {
                inOrder(cell, turn, progress) { results[place] = body.call(cell.work) }
            }
        }
    }
    parallel(branches)
    if (schedule.failure) {
        error schedule.failure
    }
    return results
}

/** Publishes test reports, but not junit's check, which masks no secret. If a cell may fail, their failures are its alone. */
void publish(Map reports) {
    junit(reports + [skipPublishingChecks: true] + (mayFail() ? [skipMarkingBuildUnstable: true] : [:]))
}

/** Makes the cell unstable and, unless it may fail, the build too. */
void doubt(String reason) {
    mayFail() ? catchError(buildResult: 'SUCCESS', stageResult: 'UNSTABLE', message: reason) { error reason } : unstable(reason)
}

private boolean mayFail() {
    return env.GPU_CI_ALLOW_FAILURE == 'true'
}

/** Cells start in order, as places come free, and wait here so that they hold no executor meanwhile. */
@SuppressWarnings('CatchException')
private void inOrder(Map cell, int turn, Map progress, Closure body) {
    boolean passed = false
    try {
        inCell(name: cell.name, allowFailure: cell.allowFailure, axes: cell.axes) {
            if (turn >= progress.places) {
                waitUntil(quiet: true) { turn < progress.places }
            }
            cell.allowFailure ? withEnv(['GPU_CI_ALLOW_FAILURE=true'], body) : body.call()
        }
        passed = true
    } catch (Exception failure) {
        // The cell that failed first fails the build. Those that it stops have not failed.
        if (!progress.stopping) {
            throw failure
        }
    } finally {
        if (passed || !progress.failFast) {
            progress.places += 1
        } else {
            progress.stopping = true
        }
    }
}
