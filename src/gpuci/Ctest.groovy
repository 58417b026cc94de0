package gpuci

/** Runs a build folder's tests and publishes them. Any test that fails or cannot start fails the step. */
void test(Object options) {
    Engine engine = new Engine()
    Map order = [step: 'runCtest', options: options]
    Map plan = engine.ask(order + [phase: 'test'], 'PlanTests')
    if (plan.lacksSanitizer) {
        String toolkit = null
        // Only the program is taken from there. The tests keep the libraries that they were built with.
        withCuda(version: env.GPU_CI_CUDA_VERSION, components: ['compute-sanitizer']) { toolkit = env.CUDA_PATH }
        plan = engine.ask(order + [sanitizerToolkit: toolkit], 'PlanTests')
    }
    Integer exitCode = null
    try {
        Map watched = plan.command + [returnStatus: true, beforeKill: [operation: 'KeepTestLog', files: plan.files]]
        exitCode = engine.execute(watched, watched.words)
    } finally {
        if (exitCode == null) {
            publishWhatFinished(engine, order)
        }
    }
    Map verdict = publish(engine, order, exitCode)
    if (verdict.failure) {
        error verdict.failure
    }
    if (verdict.doubt) {
        new Cells().doubt(verdict.doubt)
    }
}

private Map publish(Engine engine, Map order, int exitCode) {
    Map verdict = engine.ask(order + [exitCode: exitCode], 'JudgeTests')
    if (verdict.report) {
        Closure publishing = { new Cells().publish(testResults: verdict.report) }
        verdict.folder ? dir(verdict.folder, publishing) : publishing.call()
    }
    return verdict
}

/** Nothing here may replace what stopped the tests, which `retry` examines, or wait long for an agent that is gone. */
@SuppressWarnings('CatchException')
private void publishWhatFinished(Engine engine, Map order) {
    try {
        timeout(time: 30, unit: 'SECONDS') { echo "[gpu-ci] ${publish(engine, order, -1).failure}" }
    } catch (Exception ignored) {
        echo '[gpu-ci] The tests were stopped, and their results could not be read.'
    }
}
