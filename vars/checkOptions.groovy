/** Checks what a step was called with against the options that it declares, and returns each one's value. */
Map call(Map declarations, String step, Object arguments) {
    return new gpuci.Engine().read(declarations, step, arguments)
}

/** For a step that takes nothing. */
Map call(String step, Object arguments) {
    return call([:], step, arguments)
}

/** For options of any shape: returns the defaults overlaid with the given ones. */
Map call(String step, Map given, Map defaults, List<String> required = []) {
    Map declarations = [:]
    required.each { String name -> declarations[name] = ['required any': defaults[name]] }
    defaults.each { name, value -> declarations[name.toString()] = declarations[name.toString()] ?: [any: value] }
    return call(declarations, step, given)
}

Map call(Object... arguments) {
    error "checkOptions cannot take ${arguments}. Write checkOptions('myStep', arguments, jobs: [count: 4])."
}
