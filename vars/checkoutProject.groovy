Map call(Object... arguments) {
    Map options = new gpuci.Engine().read('checkoutProject', arguments, submodules: [flag: false], shallow: [flag: false])
    return new gpuci.Checkouts().clean(options)
}
