/** Runs the body once for each cell, in parallel, and returns what each run returned. */
List call(Map given, Closure body) {
    Map options = checkOptions('runCells', given, [platforms: null, failFast: true, maxParallel: null], ['cells'])
    List<Map> cells = chosen(checked(options.cells), options.platforms)
    int limit = parallelLimit(options.maxParallel, cells.size())

    List results = cells.collect { null }
    List<Boolean> ended = cells.collect { false }
    Map branches = [:]
    cells.eachWithIndex { Map cell, int place ->
        branches[cell.name.toString()] = {
            // Cells start in order, and wait here so that they hold no executor meanwhile.
            if (place >= limit) {
                waitUntil(quiet: true) { place < limit + ended.findAll { Boolean done -> done }.size() }
            }
            try {
                stage(cell.name.toString()) {
                    onAgent(cell) { results[place] = body.call(cell) }
                }
            } finally {
                ended[place] = true
            }
        }
    }
    parallel(branches + [failFast: options.failFast.toString() == 'true'])
    return results
}

private List<Map> checked(Object cells) {
    if (!(cells instanceof List) || !cells.every { Object cell -> cell instanceof Map && cell.name }) {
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
    List<String> wanted = splitList(platforms).collect { String name -> name.toLowerCase() }
    if (wanted.isEmpty() || !offered.containsAll(wanted)) {
        error "Cannot build the platforms '${platforms}'. Choose one or more of: ${offered.join(', ')}."
    }
    return cells.findAll { Map cell -> !cell.os || wanted.contains(cell.os.toString()) }
}

private int parallelLimit(Object maxParallel, int cellCount) {
    String limit = (maxParallel == null ? cellCount : maxParallel).toString().trim()
    if (!(limit ==~ '[1-9][0-9]{0,5}')) {
        error "runCells takes maxParallel as a whole number from 1, not '${maxParallel}'."
    }
    return limit.toInteger()
}

private void onAgent(Map cell, Closure body) {
    String label = cell.label?.toString()?.trim()
    if (cell.os) {
        label = label ? "(${label}) && os-${cell.os}" : "os-${cell.os}"
    }
    if (label) {
        node(label) { body.call() }
    } else {
        body.call()
    }
}
