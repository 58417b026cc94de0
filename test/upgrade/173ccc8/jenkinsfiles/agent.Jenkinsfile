pipeline {
    agent { gpu { label 'nvidia && vram-40gb-or-more'; count 2 } }
    stages {
        stage('Test') {
            steps {
                withCuda('12.1') { sh 'make test' }
            }
        }
    }
}
