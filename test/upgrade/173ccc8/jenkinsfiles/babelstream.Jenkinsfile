@Library('gpu-ci') _
List<Map> memoryModes = ['DEFAULT', 'MANAGED', 'PAGEFAULT'].collectMany { String mode ->
    return [
        [name: "cuda-${mode.toLowerCase()}", cuda: '12.6', definitions: [MODEL: 'cuda', MEM: mode]],
        [name: "hip-${mode.toLowerCase()}", rocm: '6.2.4', definitions: [MODEL: 'hip', MEM: mode],
            environment: [HSA_XNACK: mode == 'DEFAULT' ? 0 : 1]],
    ]
}
gpuPipeline(
    components: [cuda: 'nvml'], architectures: ['80', 'gfx90a'], artifacts: 'bandwidth.csv',
    definitions: [
        cuda: [CMAKE_CUDA_COMPILER: 'nvcc', CUDA_ARCH: 'sm_80'],
        rocm: [CMAKE_CXX_COMPILER: 'hipcc', CXX_EXTRA_FLAGS: '--offload-arch=gfx90a'],
    ],
    cells: memoryModes + [
        [name: 'omp-gcc', definitions: [MODEL: 'omp', CMAKE_CXX_COMPILER: 'g++']],
        [name: 'omp-clang', definitions: [MODEL: 'omp', CMAKE_CXX_COMPILER: 'clang++']],
    ],
    // The program checks its own results.
    test: { Map cell -> sh "build/${cell.definitions.MODEL}-stream --arraysize 1048576 --numtimes 10 --csv > bandwidth.csv" },
)
