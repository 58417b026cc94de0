void call(Object... arguments) {
    new gpuci.Containers().inside(arguments)
}
