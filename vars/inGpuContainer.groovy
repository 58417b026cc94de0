void call(String image, Closure body) {
    call([image: image], body)
}

void call(String image, String args, Closure body) {
    call([image: image, args: args], body)
}

/** Runs a block in a container that has the enclosing lease's cards and the enclosing toolchains. */
void call(Map given, Closure body) {
    Map options = checkOptions('inGpuContainer', given, [args: ''], ['image'])
    String image = options.image.toString().trim()
    if (!(image ==~ '\\w[\\w.:/@-]*')) {
        error "inGpuContainer needs the name of an image, such as 'ubuntu:24.04', but was given '${image}'."
    }
    if (!isUnix()) {
        error 'inGpuContainer runs Linux containers on Linux agents only.'
    }
    List<String> homes = pathList(env.GPU_CI_TOOLCHAINS)
    List<String> flags = [env.GPU_CI_CONTAINER_FLAGS] + homes.collect { String home -> mount(home) }
    if (homes) {
        flags << "--env ${quoted('PATH=' + containerPath(image, homes))}".toString()
    }
    flags << options.args.toString()

    // ROCm numbers only the cards that the container was given, so the host's numbers would miss them.
    String mask = env.GPU_CI_CONTAINER_FLAGS?.contains('/dev/kfd') ? "ROCR_VISIBLE_DEVICES=${env.HIP_VISIBLE_DEVICES}" : ''
    // docker-workflow drops the agent's own variables, and the code was built for the target that this one names.
    if (env.HSA_OVERRIDE_GFX_VERSION) {
        flags.add(0, "--env ${quoted('HSA_OVERRIDE_GFX_VERSION=' + env.HSA_OVERRIDE_GFX_VERSION)}".toString())
    }
    // CUDA's images ask for every card, and get them where NVIDIA's runtime is Docker's default.
    if (!env.GPU_CI_CONTAINER_FLAGS?.startsWith('--gpus')) {
        flags.add(0, '--env NVIDIA_VISIBLE_DEVICES=void')
    }
    withEnv(mask ? [mask] : []) {
        docker.image(image).inside(flags.findAll { String flag -> flag }.join(' ')) {
            body()
        }
    }
}

/** At the same path as outside, where the toolchain's variables point. */
private String mount(String home) {
    return "--volume ${quoted(home + ':' + home + ':ro')}"
}

/** docker-workflow drops PATH, so the toolchains' part of it is put before the image's own. */
private String containerPath(String image, List<String> homes) {
    if (runCommand(['docker', 'inspect', '--type', 'image', '--format', '.', image], returnStatus: true) != 0) {
        runCommand(['docker', 'pull', image])
    }
    String variables = runCommand(
        ['docker', 'inspect', '--type', 'image', '--format', '{{range .Config.Env}}{{println .}}{{end}}', image],
        returnStdout: true)
    String own = variables.tokenize('\n').find { String line -> line.startsWith('PATH=') }
    List<String> toolchains = pathList(env.PATH).findAll { String folder ->
        homes.any { String home -> folder == home || folder.startsWith(home + '/') }
    }
    return (toolchains + [own ? own.substring('PATH='.length()) : '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin']).join(':')
}

private List<String> pathList(String value) {
    return (value ?: '').tokenize(':')
}

/** docker-workflow splits its arguments as Jenkins does, not as a shell does. */
private String quoted(String word) {
    return '"' + word.replace('\\', '\\\\').replace('"', '\\"') + '"'
}
