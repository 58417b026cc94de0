package gpuci

/** Runs the cells that the engine has planned side by side. The body gets each one's work, and what it returns is listed. */
List inParallel(Map schedule, Closure body) {
    Map progress = [failFast: schedule.failFast, places: schedule.maxParallel ?: schedule.cells.size(), stopping: false]
    List results = schedule.cells.collect { null }
    Map branches = [failFast: schedule.failFast]
    schedule.cells.eachWithIndex { Map cell, int place ->
        branches[cell.name] = {
            stage(cell.name) {
                inOrder(cell, place, progress) { results[place] = body.call(cell.work) }
            }
        }
    }
    parallel(branches)
    return results
}

/** Publishes test reports. In a cell that may fail, their failures are the cell's alone. */
void publish(Map reports) {
    junit(mayFail() ? reports + [skipMarkingBuildUnstable: true] : reports)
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
private void inOrder(Map cell, int place, Map progress, Closure body) {
    boolean passed = false
    try {
        inCell(name: cell.name, allowFailure: cell.allowFailure) {
            if (place >= progress.places) {
                cellPhase 'queue'
                waitUntil(quiet: true) { place < progress.places }
                cellPhase ''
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
