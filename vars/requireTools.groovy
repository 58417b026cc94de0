void call(Object... arguments) {
    new gpuci.Programs().require(arguments)
}
