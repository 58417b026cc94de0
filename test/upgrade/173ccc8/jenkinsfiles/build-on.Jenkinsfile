@Library('gpu-ci') _
gpuPipeline(cuda: '12.6', architectures: '80', buildOn: 'cpu-pool')
