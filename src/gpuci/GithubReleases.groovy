package gpuci

/** Makes sure that a GitHub release exists and holds one whole copy of each asset. Safe to run again. */
void publish(Object... arguments) {
    Map options = new Engine().read('publishGithubRelease', arguments,
        repository: 'required text', credentialsId: 'required text', tag: 'required text', commit: 'required text',
        assets: 'required texts', title: 'text', notes: [text: ''], prerelease: [flag: false])
    checkNames(options.assets)
    if (new Events().current().pullRequest) {
        error 'A pull request never publishes a release. Guard the stage with shouldPublish.'
    }
    if (currentBuild.currentResult != 'SUCCESS') {
        error "Only a passing build publishes a release, and this one is ${currentBuild.currentResult}."
    }
    if (!isUnix()) {
        error 'publishGithubRelease needs a Linux or macOS agent. Stash the assets and publish them from one.'
    }
    String problemFile = "${pwd(tmp: true)}/release-problem.txt"
    List command = ['sh', new Programs().fromLibrary('publish-release.sh'), problemFile, options.tag, options.commit,
        options.title ?: options.tag, options.notes, options.prerelease] + options.assets
    withEnv(["GH_REPO=${options.repository}"]) {
        withCredentials([string(credentialsId: options.credentialsId, variable: 'GH_TOKEN')]) {
            new Programs().require(['gh'])
            if (new Engine().execute(command, label: "Publish ${options.tag}", returnStatus: true) != 0) {
                error readFile(file: problemFile, encoding: 'UTF-8').trim() ?: 'Publishing was interrupted. Run it again.'
            }
        }
    }
}

private void checkNames(List<String> paths) {
    List<String> names = []
    paths.each { String path ->
        String name = path.replaceFirst('.*/', '')
        // GitHub renames other names, so that a second run would not find its own asset. To gh, # starts a label.
        if (!(name ==~ '\\w([\\w.+-]*\\w)?') || path.contains('#')) {
            error "Cannot publish '${path}'. Name each asset in full, with letters, digits and . _ + - only."
        }
        if (names.contains(name)) {
            error "Two assets are named ${name}, and a release can hold only one. Rename the other."
        }
        names << name
    }
}
