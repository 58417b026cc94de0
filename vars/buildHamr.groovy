/** HAMR's workflow: a header-only build and one with a separate implementation. */
void call(Map given = [:]) {
    Map options = checkOptions('buildHamr', given,
        [components: [], architectures: [], test: true, python: false, jobs: 2, definitions: [:]], ['rocm'])
    requireTools(['git', 'cmake', 'make'] + (options.python ? ['python3'] : []))
    checkoutProject()
    // HAMR's own default is gfx1030, and its tests fail on any other card.
    List<String> architectures = splitList(options.architectures) ?: (options.test ? agentArchitectures() : [])
    withRocm(version: options.rocm.toString(), components: splitList(options.components), architectures: architectures) {
        withEnv(options.python ? pythonEnvironment() : []) {
            compile(options, architectures, 'build_hip', 'hamr-install-hip', [:])
            compile(options, architectures, 'build_hip_sep', 'hamr-install-hip-sep', [HAMR_SEPARATE_IMPL: true])
            if (options.test) {
                withGpu(label: amdCardLabel(architectures)) {
                    runCtest(build: 'build_hip', buildType: 'Debug', name: 'build_hip')
                    runCtest(build: 'build_hip_sep', buildType: 'Debug', name: 'build_hip_separate_impl')
                }
            }
        }
    }
}

private List<String> agentArchitectures() {
    return gpuInfo().findAll { Map card -> card.vendor == 'amd' && card.arch }.collect { Map card -> card.arch }.unique()
}

private List<String> pythonEnvironment() {
    String home = "${pwd()}/py3k_testing"
    runCommand(['python3', '-m', 'venv', home], label: 'Create the Python environment')
    runCommand(["${home}/bin/python3", '-m', 'pip', 'install', 'numpy'], label: 'Install NumPy')
    return ["VIRTUAL_ENV=${home}", "PATH+PYTHON=${home}/bin"]
}

private void compile(Map options, List<String> architectures, String folder, String prefix, Map variant) {
    Map definitions = [
        CMAKE_C_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang",
        CMAKE_CXX_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang++",
        BUILD_TESTING: true,
        HAMR_ENABLE_HIP: true,
    ]
    cmakeProject(build: folder, install: prefix, buildType: 'Debug', jobs: options.jobs, architectures: architectures,
        definitions: definitions + variant + options.definitions)
}
