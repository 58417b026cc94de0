@Library('gpu-ci') _

gpuNode(label: 'nvidia') {
    withCuda('12.1') {
        inGpuContainer('ubuntu:22.04', '--shm-size 2g') { sh './run-tests' }
    }
}
