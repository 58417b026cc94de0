package gpuci

/** Configures, builds and, if asked, installs a CMake project. Returns its build folder under 'build'. */
Map project(Object... arguments) {
    Map options = new Arguments().read('cmakeProject', arguments,
        source: [path: '.'], build: [path: 'build'], preset: 'text', buildPreset: 'text', presetFolder: [flag: false],
        buildType: 'text', generator: 'text', definitions: [definitions: [:]], assertions: [flag: false],
        architectures: 'architectures per toolchain', arguments: [texts: []],
        jobs: 'number', targets: [names: []], install: 'text', ccache: [flag: true], fresh: [flag: true])
    cellPhase 'configure'
    options.ccache = options.ccache && new Programs().has('ccache')
    follow(cmakePlan(task: 'configure', options: options))
    // Planned only now, as it goes by what CMake found.
    Map building = cmakePlan(task: 'build', options: options)
    follow(building)
    return [build: building.build]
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
