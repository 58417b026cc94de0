/** Whether this build should make a release of what its cells built. Says why not. */
boolean call(Object... arguments) {
    Map options = new gpuci.Engine().read('shouldPublish', arguments, results: 'required list', requested: [flag: false])
    String obstacle = obstacle(options.results, options.requested)
    if (obstacle) {
        echo "No release: ${obstacle}."
    }
    return !obstacle
}

private String obstacle(List results, boolean requested) {
    Map event = new gpuci.Events().current()
    if (results.isEmpty() || results.contains(null) || currentBuild.currentResult != 'SUCCESS') {
        return 'not every chosen platform has been built and has passed'
    }
    if (event.pullRequest) {
        return 'this is a pull request'
    }
    return requested || event.kind == 'push' || event.kind == 'tag' ? null : 'it was not asked for, and this is not a push'
}
