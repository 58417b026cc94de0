package gpuci

/** Runs a build folder's tests and publishes them. Any test that fails or cannot start fails the step. */
void test(Object... arguments) {
    Map options = new Arguments().read('runCtest', arguments,
        build: ['unnamed path': 'build'], buildType: 'text', preset: 'text', name: [text: 'ctest'],
        labels: 'text', excludeLabels: 'text', tests: 'text', excludeTests: 'text',
        jobs: 'number', timeoutSeconds: 'number', arguments: [texts: []])
    cellPhase 'test'
    Map ctest = cmakePlan(task: 'test', options: options).commands[0]
    int exitCode = ctest.directory ? dir(ctest.directory) { exitCodeOf(ctest) } : exitCodeOf(ctest)
    Map verdict = ctestVerdict(options: options, exitCode: exitCode)
    if (verdict.report) {
        dir(options.build) { junit(testResults: verdict.report) }
    }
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
