package gpuci

/** Runs a build folder's tests, and publishes them with their evidence. Any test that fails or cannot start fails the step. */
void ctest(Object options) {
    runAndPublish('Ctest', [step: 'runCtest', options: options, inCell: false]) { Map observed ->
        new Evidence().state(observed + [compiled: new Evidence().ofBuild(observed.build)])
    }
}

/** The same for a cell's suite, with the facts that the cell has for its evidence. */
void ofCell(String runner, Map options, Map facts) {
    runAndPublish(runner, [step: 'gpuPipeline', options: options, inCell: true]) { Map observed ->
        new Evidence().state(observed + facts)
    }
}

/** Runs tests of a project's own making, and returns what they did with their cards. */
Map ofOwnMaking(Closure tests) {
    Engine engine = new Engine()
    engine.withVariables(engine.ask('ConfineTests'), tests)
    return engine.ask('ReadCardUse')
}

private void runAndPublish(String runner, Map order, Closure stating) {
    Map plan = planOf(runner, order)
    Map verdict = [again: true]
    for (int round = 1; verdict.again; round++) {
        verdict = runOnce(runner, plan, order + [begun: plan.begun, round: round])
    }
    if (verdict.doubt) {
        new Cells().doubt(verdict.doubt)
    }
    if (verdict.observed) {
        stating.call(verdict.observed)
    }
    if (verdict.failure) {
        error verdict.failure
    }
}

private Map planOf(String runner, Map order) {
    Map plan = new Engine().ask(order + [phase: 'test'], 'Plan' + runner)
    if (!plan.lacksSanitizer) {
        return plan
    }
    String toolkit = null
    // Only the program is taken from there. The tests keep the libraries that they were built with.
    withCuda(version: env.GPU_CI_CUDA_VERSION, components: ['compute-sanitizer']) { toolkit = env.CUDA_PATH }
    return new Engine().ask(order + [sanitizerToolkit: toolkit], 'Plan' + runner)
}

private Map runOnce(String runner, Map plan, Map order) {
    Integer exitCode = null
    try {
        exitCode = new Engine().execute(plan.command + [returnStatus: true, beforeKill: plan.beforeKill], plan.command.words)
    } finally {
        if (exitCode == null) {
            publishWhatFinished(runner, order)
        }
    }
    return publish(runner, order, exitCode)
}

private Map publish(String runner, Map order, int exitCode) {
    Map verdict = new Engine().ask(order + [exitCode: exitCode], 'Judge' + runner)
    if (verdict.report) {
        Closure publishing = { new Cells().publish(testResults: verdict.report) }
        verdict.folder ? dir(verdict.folder, publishing) : publishing.call()
    }
    return verdict
}

/** Nothing here may replace what stopped the tests, which `retry` examines, or wait long for an agent that is gone. */
@SuppressWarnings('CatchException')
private void publishWhatFinished(String runner, Map order) {
    try {
        timeout(time: 30, unit: 'SECONDS') { echo "[gpu-ci] ${publish(runner, order, -1).failure}" }
    } catch (Exception ignored) {
        echo '[gpu-ci] The tests were stopped, and their results could not be read.'
    }
}
