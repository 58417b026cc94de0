Object call(Object... arguments) {
    return new gpuci.Commands().execute(arguments)
}
