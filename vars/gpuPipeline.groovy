/** A whole pipeline for a CMake project: one cell for each toolchain version. */
void call(Object... arguments) {
    Map options = new gpuci.Arguments().read('gpuPipeline', arguments,
        cuda: 'versions', rocm: 'versions', components: ['names per toolchain': []],
        architectures: ['architectures per toolchain': []], label: ['label per toolchain': ''], image: 'text per toolchain',
        definitions: ['definitions per toolchain': [:]], preset: 'text per toolchain', buildPreset: 'text per toolchain',
        testPreset: 'text per toolchain', source: [path: '.'], buildType: 'text', assertions: [flag: false],
        generator: 'text', jobs: 'number', submodules: [flag: true], test: [flag: true], gpus: [count: 1],
        maxParallel: 'count', failFast: [flag: false], timeout: [count: 120], properties: [list: []])
    List<String> toolchains = ['cuda', 'rocm'].findAll { String kind -> options[kind] }
    if (toolchains.isEmpty()) {
        error "gpuPipeline needs a toolchain, such as cuda: ['12.1', '13'] or rocm: '6.0.2'."
    }
    offerParameters(toolchains, options)
    List<Map> cells = toolchains.collectMany { String kind -> cellsOf(kind, options) }
    new gpuci.Events().cancelSuperseded()

    new gpuci.Cells().runAll(cells: cells, failFast: options.failFast, maxParallel: options.maxParallel) { Map cell ->
        timeout(time: options.timeout, unit: 'MINUTES') {
            retry(count: 3, conditions: [agent(), nonresumable()]) {
                onSuitableAgent(cell.demand) { Map placed -> runPhases(cell, placed, options) }
            }
        }
    }
}

private void runPhases(Map cell, Map placed, Map options) {
    cellPhase 'checkout'
    new gpuci.Checkouts().clean(submodules: options.submodules)
    cellPhase 'toolchain'
    withToolchain(cell, placed.architectures) {
        String folder = compile(cell, placed, options)
        if (cell.demand.gpus) {
            cellPhase 'test'
            withGpu(label: placed.cards, count: cell.demand.gpus) {
                inImage(cell.image) { new gpuci.Ctest().test(build: folder, name: cell.name, preset: cell.testPreset) }
            }
        }
    }
}

/** Returns the build folder, which a preset may choose. */
private String compile(Map cell, Map placed, Map options) {
    Map built = null
    inImage(cell.image) {
        built = new gpuci.Cmake().project(source: options.source, preset: cell.preset, buildPreset: cell.buildPreset, presetFolder: true,
            buildType: options.buildType, assertions: options.assertions, generator: options.generator, jobs: options.jobs,
            architectures: placed.architectures, definitions: cell.definitions)
    }
    return built.build
}

private void offerParameters(List<String> toolchains, Map options) {
    List definitions = toolchains.collectMany { String kind ->
        return [
            textParameter(kind, 'VERSIONS', options[kind].join(', '), 'One cell for each; empty for none'),
            textParameter(kind, 'COMPONENTS', options.components[kind].join(', '), 'Libraries beside the compiler'),
            textParameter(kind, 'ARCHITECTURES', options.architectures[kind].join(', '), "Empty for the agent's cards"),
            textParameter(kind, 'AGENT', options.label[kind], 'A label expression that the agent must also match'),
        ]
    }
    definitions << booleanParam(name: 'RUN_TESTS', defaultValue: options.test,
        description: 'Run the tests on a leased card. Without them, the agent needs no card.')
    properties([parameters(definitions)] + options['properties'])
    refreshParameters()
}

private Object textParameter(String kind, String suffix, String value, String description) {
    return string(name: parameterName(kind, suffix), defaultValue: value, description: description, trim: true)
}

private Object parameterValue(String kind, String suffix, String shape) {
    String name = parameterName(kind, suffix)
    return new gpuci.Arguments().read([(name): shape], 'This build', [(name): params[name] ?: ''])[name]
}

private String parameterName(String kind, String suffix) {
    return kind.toUpperCase() + '_' + suffix
}

private List<Map> cellsOf(String kind, Map options) {
    Map demand = [
        architectures: parameterValue(kind, 'ARCHITECTURES', 'architectures'), label: parameterValue(kind, 'AGENT', 'label'),
        gpus: params.RUN_TESTS ? options.gpus : 0,
    ]
    Map shared = [
        kind: kind, components: parameterValue(kind, 'COMPONENTS', 'names'),
        image: options.image[kind], definitions: options.definitions[kind],
        preset: options.preset[kind], buildPreset: options.buildPreset[kind], testPreset: options.testPreset[kind],
    ]
    return parameterValue(kind, 'VERSIONS', 'versions').collect { String version ->
        Map cell = shared + [name: kind + '-' + version, version: version, demand: demand + [(kind): version]]
        // A cell that can never be placed fails here, before any other has started.
        gpuPlacement(cell.demand + [returnObstacle: true])
        return cell
    }
}

/** An agent that connects while the cell waits may match its labels and still not do. The next try passes it over. */
private void onSuitableAgent(Map demand, Closure body) {
    for (int tried = 0; tried < 10; tried++) {
        String obstacle = null
        cellPhase 'agent'
        node(gpuPlacement(demand).agents) {
            Map placed = gpuPlacement(demand + [here: true, returnObstacle: true])
            obstacle = placed.obstacle
            if (!obstacle) {
                body.call(placed)
            }
        }
        if (!obstacle) {
            return
        }
        echo obstacle
    }
    error 'Ten agents in turn had the labels for this cell, and none would do. Give a label that tells the right ones apart.'
}

private void withToolchain(Map cell, List<String> architectures, Closure body) {
    Map request = [version: cell.version, components: cell.components, architectures: architectures]
    if (cell.kind == 'cuda') {
        withCuda(request, body)
    } else {
        withRocm(request, body)
    }
}

private void inImage(String image, Closure body) {
    if (image) {
        new gpuci.Containers().inside(image, body)
    } else {
        body.call()
    }
}
