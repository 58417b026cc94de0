/** Whether the event that started this build is one to build. If not, marks the build as not built. */
boolean call(Object... arguments) {
    Map options = new gpuci.Engine().read('acceptEvent', arguments, push: [names: []], tags: [names: []], pullRequest: [names: []])
    Map event = new gpuci.Events().current()
    if (event.kind == 'manual' || event.kind == 'unknown') {
        return true
    }
    List<String> patterns = options[event.kind == 'tag' ? 'tags' : event.kind]
    if (patterns.any { String pattern -> !event.name || event.name ==~ toRegex(pattern) }) {
        return true
    }
    String what = [push: 'a push to', tag: 'the tag', pullRequest: 'a pull request against'][event.kind]
    String reason = "Not built: this pipeline ignores ${what} ${event.name ?: 'an unknown branch'}. Start it by hand to build it."
    echo new gpuci.Engine().ask('ExplainBuild', reason: reason)
    currentBuild.result = 'NOT_BUILT'
    return false
}

/** As in GitHub's filters, one star stops at a slash and two do not. */
private String toRegex(String pattern) {
    return pattern
        .replaceAll('[\\p{Punct}&&[^*]]', '\\\\$0')
        .replace('*', '[^/]*')
        .replace('[^/]*[^/]*', '.*')
}
