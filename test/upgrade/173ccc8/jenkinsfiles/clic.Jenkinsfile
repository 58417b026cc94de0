@Library('gpu-ci') _

pipeline {
    agent none
    parameters {
        string(name: 'PLATFORMS', defaultValue: 'linux, windows, macos', description: 'Any of linux, windows and macos')
        string(name: 'CUDA_VERSION', defaultValue: '12.1', trim: true, description: 'Not used on macOS')
        string(name: 'CUDA_COMPONENTS', defaultValue: 'nvrtc, opencl', description: 'CUDA libraries')
        string(name: 'OPENCL_VERSION', defaultValue: 'v2022.09.30', trim: true, description: 'Khronos tag; not used on macOS')
        string(name: 'LINUX_AGENT', defaultValue: 'nvidia', description: 'Label expression')
        string(name: 'WINDOWS_AGENT', defaultValue: 'nvidia', description: 'Label expression')
        string(name: 'MACOS_AGENT', defaultValue: '', description: 'Label expression; empty for any Mac')
        booleanParam(name: 'RUN_TESTS', defaultValue: true, description: 'Run the tests on a leased card')
    }
    options { timeout(time: 2, unit: 'HOURS') }
    stages {
        stage('Build & test') {
            when { expression { acceptEvent(push: ['master'], pullRequest: ['master']) } }
            steps {
                refreshParameters()
                script {
                    Map cuda = [cuda: params.CUDA_VERSION, architectures: 'all', gpus: params.RUN_TESTS ? 1 : 0]
                    runCells(platforms: params.PLATFORMS, failFast: true, maxParallel: 3, cells: [
                        [name: 'ubuntu-latest-g++-Release', os: 'linux', label: params.LINUX_AGENT, placement: cuda,
                            cc: 'gcc', cxx: 'g++'],
                        [name: 'windows-latest-cl.exe-Release', os: 'windows', label: params.WINDOWS_AGENT, placement: cuda,
                            cc: 'cl.exe', cxx: 'cl.exe'],
                        [name: 'macos-latest-clang++-Release', os: 'macos', label: params.MACOS_AGENT, cc: 'clang', cxx: 'clang++'],
                    ]) { Map cell ->
                        buildClic(os: cell.os, cc: cell.cc, cxx: cell.cxx, test: params.RUN_TESTS,
                            cuda: params.CUDA_VERSION, components: params.CUDA_COMPONENTS, opencl: params.OPENCL_VERSION)
                    }
                }
            }
        }
    }
}
