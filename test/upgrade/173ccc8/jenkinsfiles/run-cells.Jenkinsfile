@Library('gpu-ci') _
runCells(failFast: false, cells: ['12.1', '13'].collect { [name: "cuda-${it}", label: 'nvidia', cuda: it] }) { cell ->
    checkout scm
    cellPhase 'toolchain'
    withCuda(cell.cuda) {
        cmakeProject(assertions: true, architectures: '80', definitions: [BUILD_TESTING: true])
        withGpu { runCtest(name: cell.name) }
    }
}
