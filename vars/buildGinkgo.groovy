/** One cell of Ginkgo's workflow. */
void call(Map given = [:]) {
    Map options = checkOptions('buildGinkgo', given,
        [components: [], mixedPrecision: true, test: false, debug: null, jobs: 4, definitions: [:]],
        ['cuda', 'architectures'])
    List<String> architectures = splitList(options.architectures).collect { String name -> name.replaceAll('sm_|\\.', '') }
    if (architectures.isEmpty()) {
        error 'buildGinkgo needs an architecture to build for, such as 60.'
    }
    requireTools(['git', 'cmake'])
    checkoutProject(shallow: true)
    withCuda(version: options.cuda.toString(), components: splitList(options.components), architectures: architectures) {
        if (options.debug && buildEvent().kind == 'manual') {
            debugOverSsh(options.debug)
        }
        Map definitions = [
            GINKGO_BUILD_CUDA: true,
            GINKGO_BUILD_OMP: false,
            GINKGO_MIXED_PRECISION: options.mixedPrecision,
            GINKGO_CUDA_ARCHITECTURES: architectures,
        ]
        cmakeProject(buildType: 'Release', jobs: options.jobs, definitions: definitions + options.definitions,
            arguments: toolset())
        if (options.test) {
            withGpu(label: 'nvidia') { runCtest(name: isUnix() ? 'ginkgo-linux' : 'ginkgo-windows') }
        }
    }
}

/** Visual Studio knows only the toolkits that an installer has registered, and other generators refuse -T. */
private List<String> toolset() {
    boolean visualStudio = !isUnix() && (env.CMAKE_GENERATOR ?: 'Visual Studio').startsWith('Visual Studio')
    return visualStudio ? ['-T', "cuda=${env.CUDA_PATH}"] : []
}
