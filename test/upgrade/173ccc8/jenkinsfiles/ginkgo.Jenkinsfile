@Library('gpu-ci') _

pipeline {
    agent none
    parameters {
        string(name: 'PLATFORMS', defaultValue: 'windows', description: 'Any of windows and linux')
        string(name: 'CUDA_VERSION', defaultValue: 'latest', trim: true, description: 'latest: the newest for the architectures')
        string(name: 'CUDA_COMPONENTS', defaultValue: 'cublas, cufft, curand, cusparse, nvtx', description: 'CUDA libraries')
        string(name: 'ARCHITECTURES', defaultValue: '60', description: 'Compute capabilities')
        string(name: 'WINDOWS_AGENT', defaultValue: 'nvidia', description: 'Label expression')
        string(name: 'LINUX_AGENT', defaultValue: 'nvidia', description: 'Label expression')
        booleanParam(name: 'MIXED_PRECISION', defaultValue: true, description: 'Compile the mixed-precision kernels')
        booleanParam(name: 'RUN_TESTS', defaultValue: false, description: 'Run the tests on a leased card')
        booleanParam(name: 'debug_enabled', defaultValue: false, description: 'Open an SSH session before configuring')
        text(name: 'DEBUG_SSH_KEYS', defaultValue: '', description: 'Your SSH public keys, one a line')
    }
    options { timeout(time: 6, unit: 'HOURS') }
    stages {
        stage('Windows-MSVC-CUDA') {
            when { expression { acceptEvent(push: ['master', 'develop', 'release/**'], tags: ['**'], pullRequest: ['**']) } }
            steps {
                refreshParameters()
                cancelSupersededBuilds()
                script {
                    String config = "cuda-${params.CUDA_VERSION}/release/shared${params.RUN_TESTS ? '' : ' (only compile)'}"
                    Map cuda = [cuda: params.CUDA_VERSION, architectures: params.ARCHITECTURES, gpus: params.RUN_TESTS ? 1 : 0]
                    runCells(platforms: params.PLATFORMS, failFast: false, cells: [
                        [name: "msvc/${config}", os: 'windows', label: params.WINDOWS_AGENT, placement: cuda],
                        [name: "gcc/${config}", os: 'linux', label: params.LINUX_AGENT, placement: cuda],
                    ]) {
                        buildGinkgo(cuda: params.CUDA_VERSION, components: params.CUDA_COMPONENTS,
                            architectures: params.ARCHITECTURES, mixedPrecision: params.MIXED_PRECISION, test: params.RUN_TESTS,
                            debug: params.debug_enabled ? [keys: params.DEBUG_SSH_KEYS, relayCredentialsId: 'tmate-relay'] : null)
                    }
                }
            }
        }
    }
}
