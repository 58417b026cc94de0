List call(Object... arguments) {
    return new gpuci.Cells().runAll(arguments)
}
