@Library('gpu-ci') _
gpuPipeline(cuda: '12.6', build: { sh 'make -j$GPU_CI_JOBS' }, test: { sh 'make check' }, junit: 'reports/*.xml')
