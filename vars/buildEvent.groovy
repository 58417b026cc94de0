Map call(Object... arguments) {
    return new gpuci.Events().current(arguments)
}
