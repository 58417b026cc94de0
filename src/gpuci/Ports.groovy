package gpuci

// What the cells of the five ports share. Each runs on the agent that runCells has taken for it.

/**
 * Checks that this agent will do, checks out, and runs the body with the toolchain.
 * Takes `cuda` or `rocm`, `components`, `architectures`, `test`, the `programs` to look for, and the `checkout`'s options.
 * The body gets the agent's placement, with `test` and the checkout's variables as `source`.
 */
Object inToolchain(Map cell, Closure body) {
    Map placed = gpuPlacement(
        cell.subMap(['cuda', 'rocm', 'architectures']) + [gpus: cell.test ? 1 : 0, here: true, returnObstacle: !cell.test])
    Map source = checkOut(cell)
    cellPhase 'toolchain'
    Map request = [version: placed.version, components: cell.components, architectures: placed.architectures]
    Closure work = { body.call(placed + [test: cell.test, source: source]) }
    return cell.cuda ? withCuda(request, work) : withRocm(request, work)
}

Map checkOut(Map cell) {
    new Programs().require(['git'] + cell.programs)
    cellPhase 'checkout'
    return new Checkouts().clean(cell.checkout ?: [:])
}

/** Tests each build folder on one leased card or, with tests off, says what it compiled. The keys name the results. */
void finish(Map placed, Map<String, String> folders) {
    if (!placed.test) {
        folders.each { String name, String folder ->
            new Evidence().state(name: name, compiled: new Evidence().ofBuild(folder), required: true)
        }
        return
    }
    cellPhase 'test'
    withGpu(label: placed.cards) {
        folders.each { String name, String folder -> new Suites().ctest(name: name, build: folder) }
    }
}
