@Library('gpu-ci') _

pipeline {
    agent none
    parameters {
        string(name: 'ROCM_VERSION', defaultValue: '5.0.2', trim: true, description: '5.0.2 is amdgpu-install 21.50.2')
        string(name: 'ROCM_COMPONENTS', defaultValue: '', description: 'ROCm libraries; HAMR needs none')
        string(name: 'ARCHITECTURES', defaultValue: '', description: "Such as gfx90a; empty for the agent's cards when testing")
        string(name: 'LINUX_AGENT', defaultValue: 'amd', description: 'Label expression')
        booleanParam(name: 'RUN_TESTS', defaultValue: true, description: 'Run the tests on a leased card')
        booleanParam(name: 'PYTHON_ENVIRONMENT', defaultValue: false, description: 'Build in a virtual environment with NumPy')
    }
    options { timeout(time: 2, unit: 'HOURS') }
    stages {
        stage('HIP-HAMR') {
            when { expression { acceptEvent(push: ['master'], pullRequest: ['master']) } }
            steps {
                refreshParameters()
                script {
                    Map rocm = [rocm: params.ROCM_VERSION, architectures: params.ARCHITECTURES, gpus: params.RUN_TESTS ? 1 : 0]
                    runCells(cells: [[name: 'build_and_test', os: 'linux', label: params.LINUX_AGENT, placement: rocm]]) {
                        buildHamr(rocm: params.ROCM_VERSION, components: params.ROCM_COMPONENTS,
                            architectures: params.ARCHITECTURES, test: params.RUN_TESTS, python: params.PYTHON_ENVIRONMENT)
                    }
                }
            }
        }
    }
}
