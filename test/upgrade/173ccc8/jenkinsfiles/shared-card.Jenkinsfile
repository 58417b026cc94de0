@Library('gpu-ci') _
gpuPipeline(cuda: '12.1', buildOn: 'cpu-pool', testsPerCard: 8)
