/** One ROCm version of QUDA's workflow. */
void call(Map given = [:]) {
    Map options = checkOptions('buildQuda', given, [components: [], test: true, jobs: 16, definitions: [:]],
        ['rocm', 'architectures'])
    List<String> architectures = splitList(options.architectures)
    if (architectures.isEmpty()) {
        error 'buildQuda needs an architecture to build for, such as gfx90a.'
    }
    requireTools(['git', 'cmake', 'make'])
    checkoutProject()
    withRocm(version: options.rocm.toString(), components: splitList(options.components), architectures: architectures) {
        withEnv(["PATH+ROCM_LLVM=${env.ROCM_PATH}/llvm/bin"]) {
            try {
                cmakeProject(build: 'build-ci', install: 'install-ci', buildType: 'STRICT', jobs: options.jobs,
                    definitions: definitions(architectures) + options.definitions)
                if (options.test) {
                    withGpu(label: amdCardLabel(architectures)) {
                        runCtest(build: 'build-ci', buildType: 'STRICT', name: "quda-rocm-${options.rocm}")
                    }
                }
            } finally {
                dir('build-ci') { deleteDir() }
                dir('install-ci') { deleteDir() }
            }
        }
    }
}

private Map definitions(List<String> architectures) {
    return [
        QUDA_TARGET_TYPE: 'HIP',
        QUDA_GPU_ARCH: architectures,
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
