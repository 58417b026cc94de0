Map call(Object... arguments) {
    return [build: new gpuci.Cmake().project(arguments)]
}
