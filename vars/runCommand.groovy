Object call(Object... arguments) {
    gpuci.Engine engine = new gpuci.Engine()
    Map options = engine.read('runCommand', arguments,
        command: 'required unnamed command', label: 'text', returnStatus: [flag: false], returnStdout: [flag: false])
    return engine.execute(options.subMap(['label', 'returnStatus', 'returnStdout']), options.command)
}
