/** A whole pipeline for a CMake project: one cell for each toolchain version. */
void call(Map given = [:]) {
    Map options = checkOptions('gpuPipeline', given, [
        cuda: null, rocm: null, components: null, architectures: null, label: null, image: null,
        definitions: [:], preset: null, source: '.', buildType: null, generator: null, jobs: null, submodules: true,
        test: true, gpus: 1, maxParallel: null, failFast: false, timeout: 120, properties: [],
    ])
    List<Map> toolchains = ['cuda', 'rocm']
        .findAll { String kind -> splitList(options[kind]) }
        .collect { String kind -> toolchain(kind, options) }
    if (toolchains.isEmpty()) {
        error "gpuPipeline needs a toolchain, such as cuda: ['12.1', '13'] or rocm: '6.0.2'."
    }
    int minutes = wholeNumber(options, 'timeout')
    int gpus = wholeNumber(options, 'gpus')
    properties([parameters(parameterDefinitions(toolchains, options))] + options['properties'])
    cancelSupersededBuilds()

    List<Map> cells = toolchains.collectMany { Map toolchain -> cellsOf(toolchain) }
    runCells(cells: cells, failFast: isOn(options, 'failFast'), maxParallel: options.maxParallel) { Map cell ->
        timeout(time: minutes, unit: 'MINUTES') {
            retry(count: 3, conditions: [agent(), nonresumable()]) {
                node(cell.agent) { buildCell(cell, options, gpus) }
            }
        }
    }
}

/** The options as they apply to one kind of toolchain. */
private Map toolchain(String kind, Map options) {
    Map own = [kind: kind, versions: splitList(options[kind]), definitions: definitionsFor(kind, options.definitions)]
    ['components', 'architectures', 'label', 'image', 'preset'].each { String name ->
        own[name] = options[name] instanceof Map ?
            checkOptions("gpuPipeline's ${name}".toString(), options[name], [cuda: null, rocm: null])[kind] :
            options[name]
    }
    if (!(options.architectures instanceof Map)) {
        own.architectures = splitList(own.architectures).findAll { String name -> name.startsWith('gfx') == (kind == 'rocm') }
    }
    return own
}

private Map definitionsFor(String kind, Object definitions) {
    if (!(definitions instanceof Map) || ![definitions.cuda, definitions.rocm].every { Object own -> !own || own instanceof Map }) {
        error "gpuPipeline takes definitions as a map, such as [TESTS: true, cuda: [USE_CUDA: true]], not '${definitions}'."
    }
    return definitions.findAll { name, value -> name != 'cuda' && name != 'rocm' } + (definitions[kind] ?: [:])
}

private int wholeNumber(Map options, String name) {
    String text = options[name].toString().trim()
    if (!(text ==~ '[1-9][0-9]{0,5}')) {
        error "gpuPipeline takes ${name} as a whole number from 1, not '${options[name]}'."
    }
    return text.toInteger()
}

private boolean isOn(Map options, String name) {
    String text = options[name].toString().trim().toLowerCase()
    if (!(text in ['true', 'false'])) {
        error "gpuPipeline takes ${name} as true or false, not '${options[name]}'."
    }
    return text == 'true'
}

private List parameterDefinitions(List<Map> toolchains, Map options) {
    List perToolchain = toolchains.collectMany { Map own ->
        String prefix = own.kind.toUpperCase()
        return [
            textParameter("${prefix}_VERSIONS", own.versions.join(', '), 'One cell for each; empty for none'),
            textParameter("${prefix}_COMPONENTS", splitList(own.components).join(', '), 'Libraries beside the compiler'),
            textParameter("${prefix}_ARCHITECTURES", splitList(own.architectures).join(', '), "Empty for the agent's cards"),
            textParameter("${prefix}_AGENT", own.label ?: '', 'A label expression that the agent must also match'),
        ]
    }
    return perToolchain + [booleanParam(name: 'RUN_TESTS', defaultValue: isOn(options, 'test'),
        description: 'Run the tests on a leased card. Without them, any agent will do.')]
}

private Object textParameter(Object name, Object value, String description) {
    return string(name: name.toString(), defaultValue: value.toString(), description: description, trim: true)
}

private List<Map> cellsOf(Map toolchain) {
    String prefix = toolchain.kind.toUpperCase()
    List<String> architectures = splitList(params[prefix + '_ARCHITECTURES'])
    String label = params[prefix + '_AGENT']
    List<String> versions = splitList(params[prefix + '_VERSIONS']).collect { String text -> text.replaceFirst('^[vV]', '') }
    return versions.unique().collect { String version ->
        String need = params.RUN_TESTS ? cardLabel(toolchain.kind, version, architectures) : '!os-macos'
        return [
            name: "${toolchain.kind}-${version}".toString(), kind: toolchain.kind, version: version,
            components: splitList(params[prefix + '_COMPONENTS']), architectures: architectures,
            agent: label ? "(${label}) && ${need}".toString() : need,
            image: toolchain.image, preset: toolchain.preset, definitions: toolchain.definitions,
        ]
    }
}

private String cardLabel(String kind, String version, List<String> architectures) {
    if (kind == 'rocm') {
        return amdCardLabel(architectures)
    }
    return version ==~ '[0-9]+(\\..*)?' ? "nvidia && runs-cuda-${version.tokenize('.')[0]}" : 'nvidia'
}

private void buildCell(Map cell, Map options, int gpus) {
    checkoutProject(submodules: isOn(options, 'submodules'))
    List<String> architectures = cell.architectures ?: (params.RUN_TESTS ? agentArchitectures(cell) : [])
    withToolchain(cell.kind, [version: cell.version, components: cell.components, architectures: architectures]) {
        inImage(cell.image) {
            cmakeProject(source: options.source, preset: cell.preset, buildType: options.buildType,
                generator: options.generator, jobs: options.jobs, architectures: architectures, definitions: cell.definitions)
        }
        if (params.RUN_TESTS) {
            withGpu(label: cell.agent, count: gpus) {
                inImage(cell.image) { runCtest(name: cell.name, buildType: options.buildType) }
            }
        }
    }
}

/** The lease comes after the build, so the build is for every card that the lease could give. */
private List<String> agentArchitectures(Map cell) {
    List<String> needed = cardLabel(cell.kind, cell.version, []).tokenize('& ')
    return gpuInfo()
        .findAll { Map card -> card.arch && card.labels.containsAll(needed) }
        .collect { Map card -> card.arch.replace('sm_', '') }
        .unique()
}

private void withToolchain(String kind, Map request, Closure body) {
    if (kind == 'cuda') {
        withCuda(request, body)
    } else {
        withRocm(request, body)
    }
}

private void inImage(Object image, Closure body) {
    if (image) {
        inGpuContainer(image.toString(), body)
    } else {
        body.call()
    }
}
