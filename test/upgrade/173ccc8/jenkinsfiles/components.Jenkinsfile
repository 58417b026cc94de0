node('nvidia') {
    withCuda(version: '12.1', components: ['cublas']) {
        sh 'nvcc --version'
    }
}
