node('gpu') {
    withCuda('12.1') { sh 'nvcc --version' }
    withCuda(version: 'latest', components: ['cublas'], architectures: ['60']) { sh 'make' }
    withCuda(version: '12.6', components: ['cudnn', 'nccl'], hostCompiler: 'gcc@12') { sh 'make' }
    withRocm(version: '6.0.2', components: ['hipblas']) { sh 'hipcc --version' }
    withOpenCl('v2022.09.30') { sh 'cmake -B build' }
}
