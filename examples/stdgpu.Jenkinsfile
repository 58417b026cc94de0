@Library('gpu-ci') _
gpuPipeline(
    matrix: [
        buildType: ['Debug', 'Release'],
        'definitions.STDGPU_BUILD_SHARED_LIBS': ['ON', 'OFF'],
        'definitions.STDGPU_BACKEND': 'STDGPU_BACKEND_OPENMP',
    ],
    cells: [[cuda: '13']],
)
