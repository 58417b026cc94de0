@Library('gpu-ci') _
gpuPipeline(
    cuda: ['12.1', '13'],
    rocm: '6.0.2',
    components: [cuda: 'cublas', rocm: 'hipblas'],
    architectures: ['80', '90', 'gfx90a'],
    definitions: [BUILD_TESTING: true, cuda: [USE_CUDA: true], rocm: [USE_HIP: true]],
    label: 'vram-16gb-or-more',
    maxParallel: 2,
    timeout: 45,
    properties: [buildDiscarder(logRotator(numToKeepStr: '20'))],
)
