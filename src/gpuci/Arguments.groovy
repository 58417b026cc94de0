package gpuci

/** Checks what a step was called with against the options that it declares, and returns each one's value. */
Map read(Map declarations = [:], String step, Object arguments) {
    // Jenkins turns interpolated text into plain text in a list or a map, and fails to record it in an array.
    Object given = arguments instanceof Object[] ? arguments.toList() : arguments
    return fromPlugin(step) { gpuCiOptions(step: step, declarations: declarations, arguments: given) }
}

/** The items of a list parameter, however it was typed. */
List<String> names(Object... arguments) {
    return read('splitList', arguments, value: ['unnamed names': []]).value
}

/** A library from git can be newer than the plugin whose steps it calls. */
Map fromPlugin(String step, Closure<Map> question) {
    try {
        return question.call()
    } catch (NoSuchMethodError ignored) {
        error "${step} needs a newer gpu-ci plugin than this Jenkins has. Install gpu-ci.hpi as built from the same commit " +
            "as this library, or remove the library from Jenkins's settings to use the one that the plugin carries."
    }
}
