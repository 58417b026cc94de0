@Library('gpu-ci') _
Map nvcc = [Kokkos_ENABLE_CUDA: true, Kokkos_ARCH_VOLTA70: true]
gpuPipeline(
    buildType: 'Debug', install: 'prefix', testTimeout: 180, timeout: 180, environment: [OMP_PROC_BIND: 'spread', OMP_PLACES: 'threads'],
    definitions: [CMAKE_CXX_STANDARD: 20, CMAKE_CXX_EXTENSIONS: false, Kokkos_ENABLE_SERIAL: true, MPIEXEC_MAX_NUMPROCS: 4,
        ARBORX_ENABLE_MPI: true, ARBORX_ENABLE_TESTS: true, ARBORX_ENABLE_EXAMPLES: true, ARBORX_ENABLE_BENCHMARKS: true],
    cells: [
        [cuda: '12.2.2', label: 'sm_70', definitions: nvcc + [ARBORX_ENABLE_GPU_AWARE_MPI: true]],
        [cuda: '12.9.1', label: 'sm_70', definitions: nvcc + [Kokkos_ENABLE_OPENMP: true, Kokkos_ENABLE_DEBUG_BOUNDS_CHECK: true]],
        [rocm: '6.2.4', components: 'rocthrust', architectures: 'gfx90a',
            definitions: [CMAKE_CXX_COMPILER: 'hipcc', Kokkos_ENABLE_HIP: true, Kokkos_ARCH_AMD_GFX90A: true]],
        [name: 'clang', definitions: [CMAKE_CXX_COMPILER: 'clang++', Kokkos_ENABLE_OPENMP: true, Kokkos_ENABLE_SERIAL: false]],
        [name: 'gcc', definitions: [CMAKE_CXX_COMPILER: 'g++', Kokkos_ENABLE_OPENMP: true, Kokkos_ENABLE_SERIAL: false]],
    ],
    beforeBuild: { Map cell ->
        sh 'git clone --depth 1 --branch 4.6.00 https://github.com/kokkos/kokkos'
        cell.definitions = [CMAKE_PREFIX_PATH: "${pwd()}/prefix", CMAKE_CXX_COMPILER: "${pwd()}/kokkos/bin/nvcc_wrapper"] + cell.definitions
        cmakeProject(source: 'kokkos', build: 'build-kokkos', install: 'prefix', definitions: cell.definitions)
    },
    afterTests: { Map cell ->
        cmakeProject(source: 'examples', build: 'build-examples', buildType: cell.buildType, definitions: cell.definitions)
        Closure installed = { runCtest(build: 'build-examples', name: "${cell.name} installed") }
        if (cell.gpus) { withGpu(cell.cards, installed) } else if (cell.test) { installed.call() }
    },
)
