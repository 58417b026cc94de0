package gpuci

/** Configures, builds and, if asked, installs a CMake project. Returns its build folder. */
String project(Object options) {
    boolean cached = new Engine().ask('WantsCache', step: 'cmakeProject', options: options)
    return cached ? gpuCiCaches(compilers: true) { projectOfCell(options) } : projectOfCell(options)
}

/** The same where the caches are open already. A cell's architectures are guessed if the Jenkinsfile names none. */
String projectOfCell(Object options, boolean guessed = false) {
    Engine engine = new Engine()
    Map plan = engine.ask('Configure', step: 'cmakeProject', options: options, guessed: guessed, phase: 'configure')
    Map variables = plan.variables
    follow(engine, plan, variables)
    // Building goes by what CMake found, which may also show that the folder must be configured again.
    while (!plan.builds) {
        plan = engine.ask('Compile', step: 'cmakeProject', options: options)
        follow(engine, plan, variables)
    }
    return plan.build
}

private void follow(Engine engine, Map plan, Map variables) {
    for (Map command : plan.commands) {
        engine.execute(command + [variables: variables + command.variables], command.words)
    }
}
