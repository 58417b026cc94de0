Map call(Object... arguments) {
    return new gpuci.Checkouts().clean(arguments)
}
