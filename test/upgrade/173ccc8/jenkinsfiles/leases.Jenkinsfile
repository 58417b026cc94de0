node('nvidia') {
    sh 'make'
    withGpu('sm_80-or-newer') { sh 'make test' }
}

gpuNode(label: 'amd && gfx90a', count: 2, timeout: 30) {
    echo "Testing on ${gpuInfo().collect { card -> card.model }}"
}
