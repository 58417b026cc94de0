List<String> call(Object... arguments) {
    return new gpuci.Engine().read('splitList', arguments, value: ['unnamed names': []]).value
}
