String call(Object... arguments) {
    return new gpuci.Programs().fromLibrary(arguments)
}
