List<String> call(Object... arguments) {
    return new gpuci.Arguments().names(arguments)
}
