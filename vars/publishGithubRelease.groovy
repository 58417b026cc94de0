void call(Object... arguments) {
    new gpuci.GithubReleases().publish(arguments)
}
