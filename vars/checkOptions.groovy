/** Returns the defaults overlaid with the given options. A null option counts as not given. */
Map call(String step, Map given, Map defaults, List<String> required = []) {
    List<String> known = (required + defaults.collect { name, value -> name.toString() }).unique()
    Map options = [:] + defaults
    given.each { name, value ->
        if (!known.contains(name.toString())) {
            error "${step} has no option '${name}'. Did you mean '${nearest(name.toString(), known)}'? " +
                "Its options are: ${known.join(', ')}."
        }
        if (value != null) {
            options[name.toString()] = value
        }
    }
    required.each { String name ->
        if (options[name] == null) {
            error "${step} needs the option '${name}'."
        }
    }
    return options
}

@NonCPS
private String nearest(String typed, List<String> names) {
    String best = null
    int least = 0
    for (String name in names) {
        int edits = editDistance(typed.toLowerCase(), name.toLowerCase())
        if (best == null || edits < least) {
            best = name
            least = edits
        }
    }
    return best
}

/** A stray letter costs more than a missing one, so that 'arch' is nearest to the name that it shortens. */
@NonCPS
private int editDistance(String typed, String name) {
    List<Integer> above = []
    for (int j = 0; j <= name.length(); j++) {
        above << 0
    }
    for (int i = 0; i < typed.length(); i++) {
        List<Integer> common = [0]
        for (int j = 0; j < name.length(); j++) {
            common << (typed[i] == name[j] ? above[j] + 1 : Math.max(above[j + 1], common[j]))
        }
        above = common
    }
    int shared = above[name.length()]
    return 10 * (typed.length() - shared) + (name.length() - shared)
}
