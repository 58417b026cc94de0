Map call(Object... arguments) {
    return new gpuci.Cmake().project(arguments)
}
