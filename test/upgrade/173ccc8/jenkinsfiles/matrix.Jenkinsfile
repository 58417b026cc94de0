@Library('gpu-ci') _
gpuPipeline(cuda: ['12.1', '13'], rocm: ['6.0.2'])
