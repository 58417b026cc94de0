package gpuci

// The library's one door to the engine, which decides. The scripts beside this one put Pipeline's steps in order.

/**
 * Performs one of the engine's operations, and returns its answer.
 * Under 'options' it takes what the step named under 'step' was called with. Under 'phase', the one that it begins.
 */
Object ask(Map fields = [:], String operation) {
    // Jenkins turns interpolated text into plain text in a list or a map, and fails to record it in an array.
    Object options = fields.options instanceof Object[] ? fields.options.toList() : fields.options
    try {
        return gpuCi(order: fields + [operation: operation, options: options])
    } catch (StackOverflowError ignored) {
        error "${fields.step} cannot take ${endless(options)}: it is a list or a map that holds itself."
    }
}

/** Checks what a step was called with against the options that it declares, and returns each one's value. */
Map read(Map declarations = [:], String step, Object arguments) {
    return ask('ReadOptions', step: step, declarations: declarations, options: arguments)
}

/** Runs one program, each of whose arguments reaches it as text. Takes the settings of a command that the engine planned. */
Object execute(Map settings = [:], List words) {
    return gpuCiRun(command: settings + [words: words])
}

/** As withEnv, which it spares the controller if there is nothing to set. */
Object withVariables(Map variables, Closure body) {
    return variables ? withEnv(variables.collect { name, value -> "${name}=${value}" }) { body.call() } : body.call()
}

@NonCPS
private String endless(Object arguments) {
    Map named = arguments instanceof Map ? arguments : arguments.find { Object each -> each instanceof Map }
    return named?.keySet()?.find { Object name -> nestsBeyond(named[name], 50) } ?: 'its argument'
}

@NonCPS
private boolean nestsBeyond(Object value, int depth) {
    Collection inner = value instanceof Map ? value.values() : (value instanceof Collection ? value : [])
    return depth == 0 || inner.any { Object each -> nestsBeyond(each, depth - 1) }
}
