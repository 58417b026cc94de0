package gpuci

/** Offers gpuPipeline's options as the job's parameters, and returns the cells that this build's values ask for. */
Map cellsOf(Object... arguments) {
    List given = arguments.toList()
    Map job = new Arguments().fromPlugin('gpuPipeline') { gpuCiPipeline(arguments: given, values: null) }
    Map values = gpuCiParameters(call: 1, parameters: job.parameters, properties: job.jobProperties)
    return gpuCiPipeline(arguments: given, values: values)
}
