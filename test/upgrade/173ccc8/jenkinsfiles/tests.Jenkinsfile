@Library('gpu-ci') _
node('sm_90') {
    checkout scm
    withCuda('12.6') {
        cmakeProject(architectures: '90')
        withGpu(label: 'sm_90', count: 4) { runCtest(testsPerCard: 2, timeoutSeconds: 300) }
    }
}
