/** One cell of QUDA's workflow: one ROCm version and one architecture. */
void call(Object... arguments) {
    Map options = new gpuci.Engine().read('buildQuda', arguments,
        rocm: 'required text', architectures: 'required architectures', components: [names: []], test: [flag: true],
        jobs: [number: 16], definitions: [definitions: [:]])
    if (options.architectures.size() != 1) {
        error "QUDA builds for one architecture at a time, such as gfx90a, and buildQuda was given ${options.architectures ?: 'none'}."
    }
    gpuci.Ports ports = new gpuci.Ports()
    ports.inToolchain(options + [programs: ['cmake', 'make']]) { Map placed ->
        withEnv(["PATH+ROCM_LLVM=${env.ROCM_PATH}/llvm/bin"]) {
            try {
                new gpuci.Cmake().project(build: 'build-ci', install: 'install-ci', buildType: 'STRICT', assertions: options.test,
                    jobs: options.jobs, definitions: definitions(placed.architectures[0]) + options.definitions)
                ports.finish(placed, [('quda-rocm-' + options.rocm): 'build-ci'])
            } finally {
                dir('build-ci') { deleteDir() }
                dir('install-ci') { deleteDir() }
            }
        }
    }
}

private Map definitions(String architecture) {
    return [
        QUDA_TARGET_TYPE: 'HIP',
        QUDA_GPU_ARCH: architecture,
        ROCM_PATH: env.ROCM_PATH,
        QUDA_DIRAC_CLOVER: true,
        QUDA_DIRAC_CLOVER_HASENBUSCH: false,
        QUDA_DIRAC_DOMAIN_WALL: true,
        QUDA_DIRAC_NDEG_TWISTED_MASS: false,
        QUDA_DIRAC_STAGGERED: true,
        QUDA_DIRAC_TWISTED_MASS: false,
        QUDA_DIRAC_TWISTED_CLOVER: false,
        QUDA_DIRAC_WILSON: true,
        QUDA_DIRAC_LAPLACE: true,
        QUDA_CLOVER_DYNAMIC: true,
        QUDA_COVDEV: true,
        QUDA_FAST_COMPILE_REDUCE: true,
        QUDA_FAST_COMPILE_DSLASH: true,
        QUDA_QDPJIT: false,
        QUDA_INTERFACE_QDPJIT: false,
        QUDA_INTERFACE_MILC: true,
        QUDA_INTERFACE_CPS: false,
        QUDA_INTERFACE_QDP: true,
        QUDA_INTERFACE_TIFR: false,
        QUDA_QMP: true,
        QUDA_DOWNLOAD_USQCD: true,
        QUDA_OPENMP: false,
        QUDA_MULTIGRID: true,
        QUDA_DOWNLOAD_EIGEN: true,
        QUDA_PRECISION: 14,
        CMAKE_CXX_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang++",
        CMAKE_C_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang",
        CMAKE_HIP_COMPILER: "${env.ROCM_PATH}/llvm/bin/clang++",
        BUILD_SHARED_LIBS: true,
        QUDA_BUILD_SHAREDLIB: true,
        QUDA_BUILD_ALL_TESTS: true,
        QUDA_CTEST_DISABLE_BENCHMARKS: true,
        CMAKE_C_STANDARD: 99,
    ]
}
