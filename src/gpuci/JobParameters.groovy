package gpuci

/** Offers gpuPipeline's options as the job's parameters, and returns the cells that this build's values ask for. */
Map cellsOf(Object... arguments) {
    List given = arguments.toList()
    Map job = new Arguments().fromPlugin('gpuPipeline') { gpuCiPipeline(arguments: given, values: null) }
    properties([parameters(job.parameters.collect { Map offer -> definitionOf(offer) })] + job.jobProperties)
    refreshParameters()

    Map values = [:]
    job.parameters.each { Map offer -> values[offer.name] = params[offer.name] }
    return gpuCiPipeline(arguments: given, values: values)
}

private Object definitionOf(Map offer) {
    return offer.defaultValue instanceof Boolean ? booleanParam(offer) : string(offer + [trim: true])
}
