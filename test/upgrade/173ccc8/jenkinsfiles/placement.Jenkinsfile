@Library('gpu-ci') _

Map demand = [cuda: '12.1', gpus: 2, label: 'vram-16gb-or-more']
node(gpuPlacement(demand).agents) {
    Map placed = gpuPlacement(demand + [here: true])
    withCuda(version: '12.1', architectures: placed.architectures) {
        cmakeProject(architectures: placed.architectures)
        withGpu(label: placed.cards, count: 2) { runCtest() }
    }
}
