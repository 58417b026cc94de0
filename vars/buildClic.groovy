/** One cell of CLIc's workflow. */
void call(Object... arguments) {
    Map options = new gpuci.Engine().read('buildClic', arguments,
        os: 'required text', cc: 'required text', cxx: 'required text', cuda: 'required text', opencl: 'required text',
        components: [names: []], test: [flag: true], jobs: [number: 10], definitions: [definitions: [:]])
    gpuci.Ports ports = new gpuci.Ports()
    // Visual Studio's generator finds cl.exe by itself.
    List<String> programs = ['cmake'] + (isUnix() ? ['python3', options.cc, options.cxx] : ['python'])
    Map cell = options + [programs: programs, checkout: [submodules: true]]
    if (options.os == 'macos') {
        // macOS has an OpenCL of its own, no CUDA, and no card to lease.
        ports.checkOut(cell)
        compile(options, [:])
        if (options.test) {
            new gpuci.Suites().ctest(name: 'clic-macos')
        }
        return
    }
    // CLIc compiles its kernels to PTX as it runs, so cards newer than the toolkit will do too.
    ports.inToolchain(cell + [architectures: 'all']) { Map placed ->
        withOpenCl(version: options.opencl) {
            compile(options, [
                'OpenCL_LIBRARIES:FILEPATH': env.GPU_CI_OPENCL_LIBRARY.replace('\\', '/'),
                'OpenCL_INCLUDE_DIRS:PATH': env.GPU_CI_OPENCL_INCLUDE.replace('\\', '/'),
            ])
            ports.finish(placed, [('clic-' + options.os): 'build'])
        }
    }
}

/** Each of CLIc's tests does all its work inside assert, so without assertions none would launch a kernel. */
private void compile(Map options, Map openCl) {
    Map definitions = [CMAKE_C_COMPILER: options.cc, CMAKE_CXX_COMPILER: options.cxx, BUILD_BENCHMARK: false]
    new gpuci.Cmake().project(buildType: 'Release', assertions: options.test, jobs: options.jobs, arguments: isUnix() ? [] : ['-A', 'x64'],
        definitions: definitions + openCl + options.definitions)
}
