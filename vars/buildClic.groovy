/** One cell of CLIc's workflow. */
void call(Map given = [:]) {
    Map options = checkOptions('buildClic', given, [components: [], test: true, jobs: 10, definitions: [:]],
        ['os', 'cc', 'cxx', 'cuda', 'opencl'])
    // Visual Studio's generator finds cl.exe by itself.
    requireTools(['git', 'cmake'] + (isUnix() ? ['python3', options.cc, options.cxx] : ['python']))
    checkoutProject(submodules: true)
    if (options.os == 'macos') {
        // macOS has an OpenCL of its own, no CUDA, and no card to lease.
        compile(options, [:])
        if (options.test) {
            runCtest(name: 'clic-macos')
        }
        return
    }
    withCuda(version: options.cuda.toString(), components: splitList(options.components)) {
        withOpenCl(version: options.opencl.toString()) {
            compile(options, [
                'OpenCL_LIBRARIES:FILEPATH': env.GPU_CI_OPENCL_LIBRARY.replace('\\', '/'),
                'OpenCL_INCLUDE_DIRS:PATH': env.GPU_CI_OPENCL_INCLUDE.replace('\\', '/'),
            ])
            if (options.test) {
                withGpu(label: 'nvidia') { runCtest(name: "clic-${options.os}") }
            }
        }
    }
}

private void compile(Map options, Map openCl) {
    Map definitions = [CMAKE_C_COMPILER: options.cc, CMAKE_CXX_COMPILER: options.cxx, BUILD_BENCHMARK: false]
    cmakeProject(buildType: 'Release', jobs: options.jobs, arguments: isUnix() ? [] : ['-A', 'x64'],
        definitions: definitions + openCl + options.definitions)
}
