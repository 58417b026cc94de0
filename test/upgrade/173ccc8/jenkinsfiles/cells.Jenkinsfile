@Library('gpu-ci') _
gpuPipeline(
    definitions: [BUILD_TESTING: true],
    cells: [
        [cuda: '12.1', hostCompiler: 'gcc@11', components: 'cudnn', buildType: 'Debug'],
        [name: 'memcheck', cuda: '13', sanitize: 'memcheck', excludeTests: 'slow'],
        [rocm: '6.2.4', environment: [HSA_XNACK: '1']],
        [opencl: 'v2022.09.30'],
        [name: 'openmp', definitions: [USE_OPENMP: true]],
    ],
)
