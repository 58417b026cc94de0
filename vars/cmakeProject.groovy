/** Configures, builds and, if asked, installs a CMake project. */
void call(Map given = [:]) {
    Map options = checkOptions('cmakeProject', given, [
        source: '.', build: 'build', preset: null, buildType: given.preset ? null : 'Release', generator: null,
        definitions: [:], architectures: env.GPU_CI_ARCHITECTURES, arguments: [],
        jobs: null, targets: [], install: null, ccache: true, fresh: true,
    ])
    if (!(options.definitions instanceof Map)) {
        error "cmakeProject takes definitions as a map, such as [BUILD_TESTING: true], not '${options.definitions}'."
    }
    if (options.fresh) {
        // The cache would keep an earlier build's compiler. This is --fresh, which CMake before 3.24 lacks.
        runCommand(['cmake', '-E', 'rm', '-rf', "${options.build}/CMakeCache.txt", "${options.build}/CMakeFiles"],
            label: 'Forget the last configuration')
    }
    withEnv(options.ccache && hasCommand('ccache') ? ccacheLaunchers() : []) {
        runCommand(configureCommand(options), label: 'Configure')
        runCommand(buildCommand(options), label: 'Build')
    }
    if (options.install) {
        runCommand(['cmake', '--install', options.build] + flag('--config', options.buildType), label: 'Install')
    }
}

private List configureCommand(Map options) {
    Map derived = [CMAKE_BUILD_TYPE: options.buildType, CMAKE_INSTALL_PREFIX: absolute(options.install)] +
        architectureDefinitions(splitList(options.architectures))
    Map definitions = derived.findAll { name, value -> value } + options.definitions
    return ['cmake', '-S', options.source, '-B', options.build] +
        flag('--preset', options.preset) +
        flag('-G', options.generator) +
        definitions.findAll { name, value -> value != null }.collect { name, value -> "-D${name}=${cmakeValue(value)}" } +
        options.arguments
}

private List buildCommand(Map options) {
    List<String> targets = splitList(options.targets)
    return ['cmake', '--build', options.build, '--config', options.buildType ?: 'Release'] +
        flag('--parallel', options.jobs) +
        (targets ? ['--target'] + targets : [])
}

/** GPU_TARGETS is what ROCm's own CMake package reads, in projects that compile HIP as C++. */
private Map architectureDefinitions(List<String> architectures) {
    List<String> amd = architectures.findAll { String name -> name.startsWith('gfx') }
    List<String> nvidia = (architectures - amd).collect { String name -> name.replace('sm_', '').replace('.', '') }
    return [CMAKE_CUDA_ARCHITECTURES: nvidia, CMAKE_HIP_ARCHITECTURES: amd, GPU_TARGETS: amd]
}

private List<String> ccacheLaunchers() {
    return ['C', 'CXX', 'CUDA', 'HIP'].collect { String language -> "CMAKE_${language}_COMPILER_LAUNCHER=ccache" }
}

private String cmakeValue(Object value) {
    if (value instanceof Boolean) {
        return value ? 'ON' : 'OFF'
    }
    return value instanceof Collection ? value.join(';') : value.toString()
}

private String absolute(Object path) {
    return !path || path ==~ '([/\\\\]|[A-Za-z]:).*' ? path : "${pwd()}/${path}"
}

private List flag(String name, Object value) {
    return value ? [name, value] : []
}
