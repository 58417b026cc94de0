/** A label expression for the AMD cards that can run code built for these architectures. */
String call(Object... arguments) {
    Map options = new gpuci.Arguments().read('amdCardLabel', arguments, architectures: 'unnamed architectures')
    return gpuPlacement(rocm: 'latest', architectures: options.architectures, returnObstacle: true).cards
}
