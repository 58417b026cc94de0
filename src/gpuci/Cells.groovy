package gpuci

/** Runs the body once for each cell, in parallel, and returns what each run returned. */
List runAll(Object... arguments) {
    Map options = new Arguments().read('runCells', arguments,
        cells: 'required maps', platforms: 'any', failFast: [flag: true], maxParallel: 'count', body: 'required block')
    List<Map> cells = chosen(checked(options.cells), options.platforms)
    Closure body = options.body

    Map progress = [failFast: options.failFast, places: options.maxParallel ?: cells.size(), stopping: false]
    List results = cells.collect { null }
    Map branches = [:]
    cells.eachWithIndex { Map cell, int place ->
        branches[cell.name.toString()] = {
            stage(cell.name.toString()) {
                inTurn(cell.name.toString(), place, progress) {
                    onAgent(cell) { results[place] = body.call(cell) }
                }
            }
        }
    }
    parallel(branches + [failFast: progress.failFast])
    return results
}

/** Cells start in order, as places come free, and wait here so that they hold no executor meanwhile. */
@SuppressWarnings('CatchException')
private void inTurn(String name, int place, Map progress, Closure body) {
    boolean passed = false
    try {
        inCell(name) {
            if (place >= progress.places) {
                cellPhase 'queue'
                waitUntil(quiet: true) { place < progress.places }
                cellPhase ''
            }
            body.call()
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

private List<Map> checked(List<Map> cells) {
    if (!cells.every { Map cell -> cell.name }) {
        error "runCells takes cells as a list of maps, each with a name, not ${cells}."
    }
    if (cells.isEmpty()) {
        error 'There is no cell to run. Check that the parameters name at least one version.'
    }
    List<String> taken = ['failFast']
    cells.each { Map cell ->
        if (taken.contains(cell.name.toString())) {
            error "The cell name '${cell.name}' is already taken. Check the parameters for a repeated value."
        }
        taken << cell.name.toString()
        if (cell.os && !['linux', 'windows', 'macos'].contains(cell.os.toString())) {
            error "The cell '${cell.name}' has the os '${cell.os}'. Use linux, windows or macos."
        }
    }
    return cells
}

private List<Map> chosen(List<Map> cells, Object platforms) {
    if (platforms == null) {
        return cells
    }
    List<String> offered = cells.findAll { Map cell -> cell.os }.collect { Map cell -> cell.os.toString() }.unique()
    List<String> wanted = new Arguments().names(platforms).collect { String name -> name.toLowerCase() }
    if (wanted.isEmpty() || !offered.containsAll(wanted)) {
        error "Cannot build the platforms '${platforms}'. Choose one or more of: ${offered.join(', ')}."
    }
    return cells.findAll { Map cell -> !cell.os || wanted.contains(cell.os.toString()) }
}

private void onAgent(Map cell, Closure body) {
    String label = cell.label?.toString()?.trim()
    if (!label && !cell.os && !cell.placement) {
        body.call()
        return
    }
    cellPhase 'agent'
    // A label by itself may be an agent's name, which need not be an expression.
    Map wanted = cell.os || cell.placement ? gpuPlacement((cell.placement ?: [gpus: 0]) + [label: label, os: cell.os]) :
        [agents: label, cards: '']
    gpuCiAgent(agents: wanted.agents, cards: wanted.cards, count: wanted.cards ? cell.placement.gpus ?: 1 : 0) {
        cellPhase ''
        body.call()
    }
}
