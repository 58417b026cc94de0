package gpuci

/** Runs a build folder's tests and publishes them. Any test that fails or cannot start fails the step. */
void test(Object... arguments) {
    Map options = new Arguments().read('runCtest', arguments,
        build: ['unnamed path': 'build'], buildType: 'text', preset: 'text', name: [text: 'ctest'],
        labels: 'text', excludeLabels: 'text', tests: 'text', excludeTests: 'text',
        jobs: 'number', testsPerCard: 'count', timeoutSeconds: 'number', sanitize: 'flag or text', arguments: [texts: []])
    cellPhase 'test'
    Map ctest = cmakePlan(task: 'test', options: options).commands[0]
    if (options.sanitize && !fileExists("${env.CUDA_PATH}/bin/compute-sanitizer")) {
        // Only the program is taken from there. The tests keep the libraries that they were built with.
        withCuda(version: env.GPU_CI_CUDA_VERSION, components: ['compute-sanitizer']) {
            options.sanitizerToolkit = env.CUDA_PATH
        }
        ctest = cmakePlan(task: 'test', options: options).commands[0]
    }
    Integer exitCode = null
    try {
        exitCode = ctestWatch(options: options) {
            ctest.directory ? dir(ctest.directory) { exitCodeOf(ctest) } : exitCodeOf(ctest)
        }
    } finally {
        if (exitCode == null) {
            publishWhatFinished(options)
        }
    }
    Map verdict = publish(options, exitCode)
    if (verdict.failure) {
        error verdict.failure
    }
    if (verdict.doubt) {
        unstable verdict.doubt
    }
}

private int exitCodeOf(Map command) {
    return new Commands().execute(command.words, label: command.label, returnStatus: true)
}

private Map publish(Map options, int exitCode) {
    Map verdict = ctestVerdict(options: options, exitCode: exitCode)
    if (verdict.report) {
        dir(options.build) { junit(testResults: verdict.report) }
    }
    return verdict
}

/** Nothing here may replace what stopped the tests, which `retry` examines, or wait long for an agent that is gone. */
@SuppressWarnings('CatchException')
private void publishWhatFinished(Map options) {
    try {
        timeout(time: 30, unit: 'SECONDS') { echo "[gpu-ci] ${publish(options, -1).failure}" }
    } catch (Exception ignored) {
        echo "[gpu-ci] The tests of ${options.name} were stopped, and their results could not be read."
    }
}
