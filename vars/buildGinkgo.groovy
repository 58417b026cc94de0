/** One cell of Ginkgo's workflow. */
void call(Object... arguments) {
    Map options = new gpuci.Engine().read('buildGinkgo', arguments,
        cuda: 'required text', architectures: 'required names', components: [names: []], mixedPrecision: [flag: true],
        test: [flag: false], debug: 'map', jobs: [number: 4], definitions: [definitions: [:]])
    new gpuci.Engine().read("buildGinkgo's debug", options.debug, keys: 'text', relayCredentialsId: 'text', minutes: 'text')
    if (options.architectures.isEmpty()) {
        error 'buildGinkgo needs an architecture to build for, such as 60.'
    }
    gpuci.Ports ports = new gpuci.Ports()
    ports.inToolchain(options + [programs: ['cmake'], checkout: [shallow: true]]) { Map placed ->
        if (options.debug && new gpuci.Events().current().kind == 'manual') {
            cellPhase 'debug'
            new gpuci.DebugSessions().open(options.debug)
        }
        // Ginkgo has words of its own for CMake's native and all.
        boolean ownWords = options.architectures.any { String name -> name == 'Auto' || name == 'All' }
        Map definitions = [
            GINKGO_BUILD_CUDA: true,
            GINKGO_BUILD_OMP: false,
            GINKGO_MIXED_PRECISION: options.mixedPrecision,
            GINKGO_CUDA_ARCHITECTURES: ownWords ? options.architectures : placed.architectures,
            // It would put the agent's bare ccache, which can give stale CUDA objects, in place of gpu-ci's cache.
            GINKGO_WITH_CCACHE: false,
        ]
        new gpuci.Cmake().project(buildType: 'Release', assertions: options.test, jobs: options.jobs,
            definitions: definitions + options.definitions)
        ports.finish(placed, [(isUnix() ? 'ginkgo-linux' : 'ginkgo-windows'): 'build'])
    }
}
