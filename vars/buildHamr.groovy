/** HAMR's workflow: a header-only build and one with a separate implementation. */
void call(Object... arguments) {
    Map options = new gpuci.Engine().read('buildHamr', arguments,
        rocm: 'required text', components: [names: []], architectures: [architectures: []], test: [flag: true],
        python: [flag: false], jobs: [number: 2], definitions: [definitions: [:]])
    gpuci.Ports ports = new gpuci.Ports()
    ports.inToolchain(options + [programs: ['cmake', 'make'] + (options.python ? ['python3'] : [])]) { Map placed ->
        withEnv(options.python ? pythonEnvironment() : []) {
            // HAMR's own default is gfx1030, and its tests fail on any other card.
            compile(options, placed.architectures, 'build_hip', 'hamr-install-hip', [:])
            compile(options, placed.architectures, 'build_hip_sep', 'hamr-install-hip-sep', [HAMR_SEPARATE_IMPL: true])
            ports.finish(placed, [build_hip: 'build_hip', build_hip_separate_impl: 'build_hip_sep'])
        }
    }
}

private List<String> pythonEnvironment() {
    String home = "${pwd()}/py3k_testing"
    new gpuci.Engine().execute(['python3', '-m', 'venv', home], label: 'Create the Python environment')
    new gpuci.Engine().execute(["${home}/bin/python3", '-m', 'pip', 'install', 'numpy'], label: 'Install NumPy')
    return ["VIRTUAL_ENV=${home}", "PATH+PYTHON=${home}/bin"]
}

private void compile(Map options, List<String> architectures, String folder, String prefix, Map variant) {
    Map definitions = [
        CMAKE_C_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang",
        CMAKE_CXX_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang++",
        BUILD_TESTING: true,
        HAMR_ENABLE_HIP: true,
    ]
    new gpuci.Cmake().project(build: folder, install: prefix, buildType: 'Debug', assertions: options.test, jobs: options.jobs,
        architectures: architectures, definitions: definitions + variant + options.definitions)
}
