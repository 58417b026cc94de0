package gpuci

/** Runs a block in a container that has the enclosing lease's cards and the enclosing toolchains. */
void inside(Object... arguments) {
    Map options = new Engine().read('inGpuContainer', arguments,
        image: 'required unnamed text', args: ['unnamed text': ''], body: 'required block')
    String name = options.image.trim()
    if (!(name ==~ '\\w[\\w.:/@-]*')) {
        error "inGpuContainer needs the name of an image, such as 'ubuntu:24.04', but was given '${name}'."
    }
    if (!isUnix()) {
        error 'inGpuContainer runs Linux containers on Linux agents only.'
    }
    Object image = docker.image(name)
    Map plan = new Engine().ask('PlanContainer',
        engineInfo: new Engine().execute(['docker', 'info', '--format', '{{json .}}'], returnStdout: true),
        imageVariables: env.GPU_CI_TOOLCHAINS || env.GPU_CI_CELL ? variablesOf(image) : '',
        args: options.args)
    new Engine().withVariables(plan.variables) {
        image.inside(plan.arguments) {
            options.body.call()
        }
    }
}

/** Of the image that `inside` will run: one that was built here, or else the enclosing registry's. */
private String variablesOf(Object image) {
    String name = isPresent(image.id) ? image.id : image.imageName()
    if (!isPresent(name)) {
        image.pull()
    }
    return new Engine().execute(inspection('{{range .Config.Env}}{{println .}}{{end}}', name), returnStdout: true)
}

private boolean isPresent(String name) {
    return new Engine().execute(inspection('.', name), returnStatus: true) == 0
}

private List<String> inspection(String format, String name) {
    return ['docker', 'inspect', '--type', 'image', '--format', format, name]
}
