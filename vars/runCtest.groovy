void call(Object... arguments) {
    new gpuci.Ctest().test(arguments)
}
