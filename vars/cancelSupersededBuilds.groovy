void call(Object... arguments) {
    new gpuci.Events().cancelSuperseded(arguments)
}
