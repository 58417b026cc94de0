void call(Object... arguments) {
    new gpuci.Suites().ctest(arguments)
}
