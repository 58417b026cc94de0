package gpuci

/** Configures, builds and, if asked, installs a CMake project. Returns its build folder under 'build'. */
Map project(Object... arguments) {
    Map options = new Arguments().read('cmakeProject', arguments,
        source: [path: '.'], build: [path: 'build'], preset: 'text', buildPreset: 'text', presetFolder: [flag: false],
        buildType: 'text', generator: 'text', definitions: [definitions: [:]], assertions: [flag: false],
        lineInfo: [flag: false], architectures: 'architectures per toolchain', arguments: [texts: []],
        jobs: 'number', targets: [names: []], install: 'text', ccache: [flag: true], fresh: [flag: true])
    cellPhase 'configure'
    Map building = null
    // CMake has its architectures as definitions, which PyTorch's variable could overrule.
    withBuildSettings(options + [architectures: [:]]) {
        follow(cmakePlan(task: 'configure', options: options))
        // Planned only now, as it goes by what CMake found.
        building = cmakePlan(task: 'build', options: options)
        follow(building)
    }
    return [build: building.build]
}

/**
 * Runs any build in parallel and through the compiler cache.
 * Takes cmakeProject's options, or only 'jobs', 'ccache' and 'architectures'.
 */
void withBuildSettings(Map options, Closure body) {
    Map settings = gpuBuildSettings(options: options + [ccache: options.ccache && new Programs().has('ccache')])
    echo "[gpu-ci] ${settings.note}"
    withEnv(settings.environment) { body.call() }
}

private void follow(Map plan) {
    withEnv(plan.environment) {
        plan.commands.each { Map command ->
            cellPhase command.phase
            if (command.directory) {
                dir(command.directory) { new Commands().execute(command.words, label: command.label) }
            } else {
                new Commands().execute(command.words, label: command.label)
            }
        }
    }
}
