@Library('gpu-ci') _

pipeline {
    agent none
    parameters {
        string(name: 'ROCM_VERSIONS', defaultValue: '5.6.1, 6.0.2', description: 'One cell for each')
        string(name: 'ROCM_COMPONENTS', defaultValue: 'hipblas, hipcub, hipfft, hiprand, rocblas, rocprim, rocrand',
            description: 'ROCm libraries')
        string(name: 'ARCHITECTURES', defaultValue: 'gfx90a', description: 'One cell for each, with each version')
        string(name: 'LINUX_AGENT', defaultValue: 'amd', description: 'Label expression')
        booleanParam(name: 'RUN_TESTS', defaultValue: true, description: 'Run the tests on a leased card')
    }
    options { timeout(time: 6, unit: 'HOURS') }
    stages {
        stage('rocm-build-ci') {
            when { expression { acceptEvent(pullRequest: ['**']) } }
            steps {
                refreshParameters()
                script {
                    List architectures = splitList(params.ARCHITECTURES) ?: ['']
                    List cells = splitList(params.ROCM_VERSIONS).collectMany { String rocm ->
                        architectures.collect { String architecture ->
                            [name: "rocm-build (${rocm}${architectures.size() > 1 ? ', ' + architecture : ''})",
                                os: 'linux', label: params.LINUX_AGENT,
                                placement: [rocm: rocm, architectures: architecture, gpus: params.RUN_TESTS ? 1 : 0]]
                        }
                    }
                    runCells(cells: cells, failFast: true) { Map cell ->
                        buildQuda(rocm: cell.placement.rocm, architectures: cell.placement.architectures,
                            components: params.ROCM_COMPONENTS, test: params.RUN_TESTS)
                    }
                }
            }
        }
    }
}
