node('nvidia') {
    withCuda(version: '12.1', components: ['cudnn@9', 'nccl'], hostCompiler: 'gcc@12') {
        sh 'make'
    }
}
