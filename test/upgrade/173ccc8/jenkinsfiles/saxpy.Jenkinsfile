@Library('gpu-ci') _

pipeline {
    agent { label 'nvidia' }
    parameters {
        string(name: 'CUDA_VERSION', defaultValue: '13', trim: true, description: 'Such as 13, 12.1 or latest')
    }
    options { timeout(time: 30, unit: 'MINUTES') }
    stages {
        stage('Build') {
            steps {
                refreshParameters()
                withCuda(params.CUDA_VERSION) {
                    cmakeProject(definitions: [SAXPY_BACKEND: 'CUDA'])
                }
            }
        }
        stage('Host tests') {
            steps {
                runCtest(name: 'host', labels: 'host')
            }
        }
        stage('Kernel tests') {
            steps {
                withGpu(label: 'nvidia') {
                    runCtest(name: 'kernel', labels: 'kernel')
                }
            }
        }
    }
}
