@Library('gpu-ci') _

List builds = []

pipeline {
    agent none
    parameters {
        string(name: 'PLATFORMS', defaultValue: 'linux, windows', description: 'Any of linux and windows')
        string(name: 'ROCM_VERSION', defaultValue: '5.7.1', trim: true, description: 'ROCm 5; on Windows 5.7.1 is HIP SDK 23.Q4')
        string(name: 'ROCM_COMPONENTS', defaultValue: 'hipblaslt, hipfft, miopen, rocblas, rocm-smi, rocsolver, rocsparse',
            description: 'ROCm libraries on Linux. The Windows SDK comes whole.')
        string(name: 'LINUX_AGENT', defaultValue: 'amd', description: 'Label expression')
        string(name: 'WINDOWS_AGENT', defaultValue: 'amd', description: 'Label expression')
        string(name: 'RELEASE_AGENT', defaultValue: 'os-linux', description: 'Which of the allowed agents has gh')
        booleanParam(name: 'RUN_TESTS', defaultValue: false, description: 'Run cargo test on a leased card')
        booleanParam(name: 'PUBLISH', defaultValue: false, description: 'Release this build, as a push to master does')
    }
    options { timeout(time: 4, unit: 'HOURS') }
    stages {
        stage('Build') {
            when { expression { acceptEvent(push: ['master'], pullRequest: ['master']) } }
            steps {
                refreshParameters()
                script {
                    Map rocm = [rocm: params.ROCM_VERSION, gpus: params.RUN_TESTS ? 1 : 0]
                    builds = runCells(platforms: params.PLATFORMS, failFast: false, cells: [
                        [name: 'build-linux', os: 'linux', label: params.LINUX_AGENT, placement: rocm,
                            components: params.ROCM_COMPONENTS],
                        [name: 'build-windows', os: 'windows', label: params.WINDOWS_AGENT, placement: rocm],
                    ]) { Map cell ->
                        buildZluda(rocm: params.ROCM_VERSION, components: cell.components, test: params.RUN_TESTS)
                    }
                }
            }
        }
        stage('Release') {
            when { expression { shouldPublish(results: builds, requested: params.PUBLISH) } }
            steps {
                // The agent gets the token, so allow only those that build no forks.
                releaseZluda(builds: builds, allowed: 'os-linux', label: params.RELEASE_AGENT, credentialsId: 'github-release-token')
            }
        }
    }
}
