package gpuci

/** Offers gpuPipeline's options as the job's parameters, and returns the cells that this build's values ask for. */
Map cellsOf(List<Map> offers, Object... arguments) {
    List given = arguments.toList()
    Map job = new Arguments().fromPlugin('gpuPipeline') { gpuCiPipeline(arguments: given, values: null) }
    // A call that is repeated, as by retry, must get the values that it had.
    if (!offers.contains(job)) {
        offers << job
    }
    Map values = gpuCiParameters(call: offers.indexOf(job) + 1, parameters: job.parameters, properties: job.jobProperties)
    return gpuCiPipeline(arguments: given, values: values)
}
