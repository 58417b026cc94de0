package gpuci

// What a cell of gpuPipeline does on an agent. Each method takes the cell as its hooks get it.

void checkOut(Map cell) {
    cellPhase 'checkout'
    new Checkouts().clean(submodules: cell.submodules)
}

Object withToolchains(Map cell, Closure body) {
    cellPhase 'toolchain'
    return withCompiler(cell) {
        return withEnv(architectureVariables(cell)) {
            return cell.opencl ? withOpenCl(version: cell.opencl, body) : body.call()
        }
    }
}

/** Inside its toolchains: the cell with the very releases that it got, so that another agent gets the same. */
Map pinned(Map cell) {
    return cell + [
        cuda: cell.cuda ? env.GPU_CI_CUDA_VERSION : null,
        rocm: cell.rocm ? env.GPU_CI_ROCM_VERSION : null,
        opencl: cell.opencl ? env.GPU_CI_OPENCL_VERSION : null,
        components: cell.components + (cell.cuda ? env.GPU_CI_CUDA_LIBRARIES ?: '' : '').tokenize(','),
    ]
}

/** Returns CMake's build folder, which a preset may choose. */
String compile(Map cell) {
    String folder = 'build'
    inImage(cell) {
        buildHook('beforeBuild', cell)
        buildHook('build', cell)
        if (cell.build == true) {
            folder = new Cmake().project(
                source: cell.source, preset: cell.preset, buildPreset: cell.buildPreset, presetFolder: true,
                buildType: cell.buildType, generator: cell.generator, assertions: cell.assertions, lineInfo: cell.sanitize != false,
                architectures: cell.architectures, definitions: cell.definitions,
                jobs: cell.jobs, targets: cell.targets, install: cell.install, ccache: cell.ccache).build
        }
    }
    return folder
}

/** Returns whether the tests ran. */
boolean test(Map cell, String folder) {
    boolean ran = false
    Closure tests = {
        ran = true
        inImage(cell) { cell.test == true ? ctest(cell, folder) : cell.test.call(cell) }
    }
    if (cell.test) {
        cellPhase 'test'
        cell.gpus ? withGpu(label: cell.cards, count: cell.gpus, tests) : tests.call()
    }
    return ran
}

void finish(Map cell) {
    if (cell.afterTests) {
        inImage(cell) { buildHook('afterTests', cell) }
    }
}

private void ctest(Map cell, String folder) {
    new Ctest().test(build: folder, name: cell.name, preset: cell.testPreset,
        tests: cell.tests, excludeTests: cell.excludeTests, labels: cell.testLabels, excludeLabels: cell.excludeTestLabels,
        timeoutSeconds: cell.testTimeout, testsPerCard: cell.testsPerCard, sanitize: cell.sanitize)
}

/** Calls the option if it is a closure. */
private void buildHook(String name, Map cell) {
    if (cell[name] instanceof Closure) {
        cellPhase name
        Map architectures = cell.cuda ? [cuda: cell.architectures] : [rocm: cell.architectures]
        new Cmake().withBuildSettings(jobs: cell.jobs, ccache: cell.ccache, architectures: architectures) { cell[name].call(cell) }
    }
}

private Object withCompiler(Map cell, Closure body) {
    Map request = [version: cell.cuda ?: cell.rocm, components: cell.components, architectures: cell.architectures] +
        (cell.hostCompiler ? [hostCompiler: cell.hostCompiler] : [:])
    if (cell.cuda) {
        return withCuda(request, body)
    }
    return cell.rocm ? withRocm(request, body) : body.call()
}

/** So that whatever a hook builds with CMake, through pip too, is built for the same cards. */
private List<String> architectureVariables(Map cell) {
    List<String> names = ['GPU_CI_ARCHITECTURES'] + (cell.cuda && !cell.environment.CUDAARCHS ? ['CUDAARCHS'] : [])
    return cell.architectures ? names.collect { String name -> "${name}=${cell.architectures.join(';')}" } : []
}

private void inImage(Map cell, Closure body) {
    cell.image ? new Containers().inside(cell.image, body) : body.call()
}
