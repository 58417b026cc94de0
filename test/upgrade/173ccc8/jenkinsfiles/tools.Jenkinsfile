pipeline {
    agent { label 'nvidia' }
    tools { cuda 'cuda-12'; opencl 'khronos' }
    stages {
        stage('Build') {
            steps { sh 'nvcc --version' }
        }
    }
}
