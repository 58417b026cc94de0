import gpuci.Agents
import gpuci.Cells
import gpuci.Engine
import gpuci.Evidence
import gpuci.Results
import gpuci.Suites

/** What each call in this build has offered the job. */
@groovy.transform.Field
List<Map> offers = []

/** A project's whole pipeline: cells that each build without a card, and test with one. */
void call(Object... arguments) {
    Engine engine = new Engine()
    Map job = engine.ask('OfferParameters', step: 'gpuPipeline', options: arguments)
    // A call that is repeated, as by retry, must get the values that it had.
    if (!offers.contains(job)) {
        offers << job
        if (offers.size() == 1) {
            new gpuci.Events().cancelSuperseded()
        }
    }
    Map values = gpuCiParameters(job + [call: offers.indexOf(job) + 1])

    Map schedule = engine.ask('PlanPipeline', options: arguments, values: values)
    new gpuci.Checkouts().requireRepository()
    // Jenkins saves every variable while the cells run, and cannot save a range such as 1..3.
    arguments = null
    new Cells().inParallel(schedule) { Map plan ->
        gpuCiTimeout(minutes: plan.cell.timeout) {
            Map own = plan.cell.environment
            // Outermost, so that it can replace none of a toolchain's or a lease's variables.
            engine.withVariables(own ? own + [GPU_CI_CELL_ENVIRONMENT: own.keySet().join(' ')] : [:]) { runCell(plan) }
        }
    }
}

private void runCell(Map plan) {
    Agents agents = new Agents()
    if (plan.testing != null) {
        Map sent = null
        try {
            agents.retryIfLost { agents.onSuitable(plan.building) { sent = buildAndSend(plan) } }
            agents.retryIfLost { receiveAndTest(plan, sent) }
        } finally {
            gpuCiEmptyStash(name: plan.stash)
        }
    } else {
        agents.retryIfLost { agents.onSuitable(plan.building) { Map placed -> buildAndTest(plan, placed) } }
    }
}

private void buildAndTest(Map plan, Map placed) {
    Map cell = checkOut(plan, placed)
    withCaches(cell) {
        new Results().publishAfter(cell, plan.compileOnly, false) {
            return withToolchains(plan, cell) { testAndFinish(plan, cell, compile(plan, cell)) }
        }
    }
}

/** Returns what the agent with the cards needs to know. */
private Map buildAndSend(Map plan) {
    // No toolchain here has a release for macOS.
    Map sent = [demand: plan.testing + [ahead: true, os: isUnix() ? 'linux' : 'windows']]
    Map cell = checkOut(plan, gpuPlacement(sent.demand))
    withCaches(cell) {
        sent.workspace = env.WORKSPACE
        sent.archived = new Results().publishEarly(cell) {
            withToolchains(plan, cell) {
                Map built = compile(plan, cell)
                Map parcel = new Engine().ask('Pack', build: built.folder, leaveBehind: cell.leaveBehind, image: cell.image)
                sent.built = built + [folder: parcel.build]
                dir(parcel.folder) { stash(name: plan.stash) }
                new Engine().ask('ClearParcel')
                sent.cell = pinned(cell)
            }
        }
    }
    return sent
}

private void receiveAndTest(Map plan, Map sent) {
    cellPhase 'card'
    Map built = sent.cell.cuda || sent.cell.rocm ? sent.cell.subMap(['cuda', 'rocm', 'architectures']) : [:]
    Map placed = gpuPlacement(sent.demand + built)
    Map cell = sent.cell + [cards: placed.cards]
    new Agents().inTurn(placed, true) {
        withCaches(cell, sent.workspace) { withToolchains(plan, cell) { unpackAndTest(plan, cell, sent) } }
    }
}

private void unpackAndTest(Map plan, Map cell, Map sent) {
    Engine engine = new Engine()
    dir(engine.ask('ClearParcel')) { unstash(name: plan.stash) }
    doubtIfAny(engine.ask('Unpack'))
    engine.ask('ClearParcel')
    new Results().publishAfter(cell, plan.compileOnly, sent.archived) {
        Map done = testAndFinish(plan, cell, sent.built)
        doubtIfAny(engine.ask('JudgeBuildTool'))
        return done
    }
}

private void doubtIfAny(String doubt) {
    if (doubt) {
        new Cells().doubt("[gpu-ci] ${doubt}")
    }
}

/** Returns the cell as its hooks get it. Each try has its own, since a hook may change the definitions. */
private Map checkOut(Map plan, Map placed) {
    cellPhase 'checkout'
    new gpuci.Checkouts().clean(submodules: plan.cell.submodules)
    Map release = placed.version ? [(plan.cell.cuda ? 'cuda' : 'rocm'): placed.version] : [:]
    return plan.cell + release + [architectures: placed.architectures, cards: placed.cards, definitions: [:] + plan.cell.definitions]
}

/** It moves the workspace, so it comes after the checkout, whose folder Jenkins remembers for polling. */
private void withCaches(Map cell, String builtIn = null, Closure body) {
    gpuCiCaches(cell: cell.name, builtIn: builtIn, compilers: cell.ccache && (cell.build || cell.beforeBuild), body)
}

private Object withToolchains(Map plan, Map cell, Closure body) {
    if (!cell.cuda && !cell.rocm && !cell.opencl) {
        return body.call()
    }
    cellPhase 'toolchain'
    Closure withLoader = {
        Engine engine = new Engine()
        Map variables = engine.ask('TellBuildTools', architectures: cell.architectures, named: !plan.cell.architectures.isEmpty())
        return engine.withVariables(variables) {
            cell.opencl ? withOpenCl([version: cell.opencl] + (cell.pocl ? [components: ['pocl']] : [:]), body) : body.call()
        }
    }
    Map request = [version: cell.cuda ?: cell.rocm, components: cell.components, architectures: cell.architectures] +
        (cell.hostCompiler ? [hostCompiler: cell.hostCompiler] : [:])
    return cell.cuda ? withCuda(request, withLoader) : (cell.rocm ? withRocm(request, withLoader) : withLoader.call())
}

/** Inside its toolchains: the cell with the very releases that it got, so that another agent gets the same. */
private Map pinned(Map cell) {
    return cell + [
        cuda: cell.cuda ? env.GPU_CI_CUDA_VERSION : null,
        rocm: cell.rocm ? env.GPU_CI_ROCM_VERSION : null,
        opencl: cell.opencl ? env.GPU_CI_OPENCL_VERSION : null,
        components: cell.components + (cell.cuda ? env.GPU_CI_CUDA_LIBRARIES ?: '' : '').tokenize(','),
    ]
}

/** Returns CMake's build folder, which a preset may choose, and what the build has used. */
private Map compile(Map plan, Map cell) {
    String folder = 'build'
    inImage(cell) {
        buildHook('beforeBuild', cell)
        buildHook('build', cell)
        if (cell.build == true) {
            folder = new gpuci.Cmake().projectOfCell(plan.cmake + cell.subMap(['architectures', 'definitions']), !plan.cell.architectures)
        }
    }
    return [folder: folder, compiled: new Evidence().ofBuild(cell.build == true ? folder : null)]
}

/** Returns what Results needs. Under gpu-ci run the tests may not run, for want of a card. */
private Map testAndFinish(Map plan, Map cell, Map built) {
    Map facts = [name: cell.name, compiled: built.compiled, required: cell.requireGpuUse]
    Map done = [ran: false, facts: facts]
    Closure tests = {
        inImage(cell) {
            if (cell.test == true) {
                new Suites().ofCell(plan.runner, plan.suite + [build: built.folder], facts)
                done = [ran: true]
            } else {
                done = [ran: true, facts: facts + [use: new Suites().ofOwnMaking { cell.test.call(cell) }]]
            }
        }
    }
    if (cell.test) {
        cellPhase 'test'
        cell.gpus ? withGpu(label: cell.cards, count: cell.gpus, tests) : tests.call()
    }
    if (cell.afterTests) {
        inImage(cell) { buildHook('afterTests', cell) }
    }
    return done
}

/** Calls the option if it is a closure. */
private void buildHook(String name, Map cell) {
    if (cell[name] instanceof Closure) {
        Engine engine = new Engine()
        Map variables = engine.ask('PrepareHook', step: name, options: cell.subMap(['jobs', 'ccache']), phase: name)
        engine.withVariables(variables) { cell[name].call(cell) }
    }
}

private void inImage(Map cell, Closure body) {
    cell.image ? new gpuci.Containers().inside(cell.image, body) : body.call()
}
