boolean call(Object... arguments) {
    return new gpuci.Programs().has(arguments)
}
