/** Runs a build folder's tests and publishes them. Any test that fails or cannot start fails the step. */
void call(Map given = [:]) {
    Map options = checkOptions('runCtest', given, [
        build: 'build', buildType: 'Release', name: 'ctest', labels: null, excludeLabels: null,
        tests: null, excludeTests: null, jobs: null, timeoutSeconds: null, arguments: [],
    ])
    // A dot would make Jenkins split the name into a package and a class.
    String suite = options.name.toString().replaceAll('[^\\p{L}\\p{N} _+-]', '_')
    String report = "ctest-${suite.replaceAll('[^A-Za-z0-9_-]', '_')}.xml"
    String path = "${options.build}/${report}"

    // Emptied first, so that an earlier build's results are never published.
    writeFile(file: path, text: '')
    int status = runCommand(ctestCommand(options, report), label: "Test ${options.name}", returnStatus: true)
    String xml = readFile(file: path, encoding: 'UTF-8')
    if (xml.contains('<testcase')) {
        writeFile(file: path, text: truthful(xml, suite), encoding: 'UTF-8')
        dir(options.build.toString()) {
            junit(testResults: report)
        }
    }
    if (status != 0) {
        error(xml.contains('<testcase') ?
            "Tests failed in ${options.name}: ctest exited with ${status}." :
            "ctest ran no test in ${options.build} (exit code ${status}). Check that folder and the test filters.")
    }
}

private List ctestCommand(Map options, String report) {
    Map flags = [
        '--build-config': options.buildType, '--label-regex': options.labels, '--label-exclude': options.excludeLabels,
        '--tests-regex': options.tests, '--exclude-regex': options.excludeTests,
        '--parallel': options.jobs, '--timeout': options.timeoutSeconds,
    ]
    return ['ctest', '--test-dir', options.build, '--output-on-failure', '--no-tests=error', '--output-junit', report] +
        flags.findAll { flag, value -> value }.collect { flag, value -> [flag, value] }.flatten() +
        options.arguments
}

/** ctest writes a test that could not start as skipped, and a disabled one as if it had passed. */
private String truthful(String xml, String suite) {
    return xml
        .replaceAll('<skipped message="(?!SKIP_|Disabled)', '<failure message="')
        .replaceAll('(<testcase [^>]*status="disabled">)(?!\\s*<skipped)', '$1<skipped message="Disabled"/>')
        .replace('<failure message=""', '<failure message="Failed or timed out; see its output"')
        .replaceFirst('<testsuite name="[^"]*"', "<testsuite name=\"${suite}\"")
        .replaceAll('(<testcase name="[^"]*") classname="[^"]*"', "\$1 classname=\"${suite}\"")
}
