@Library('gpu-ci') _

gpuNode(label: 'nvidia') {
    withCuda('12.1') {
        inGpuContainer('gcc:12', '--shm-size 2g') { sh 'nvcc -o tests tests.cu && ./tests' }
    }
}
