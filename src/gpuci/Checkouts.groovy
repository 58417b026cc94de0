package gpuci

/** Checks out the job's own repository into a clean workspace, and returns checkout's variables. */
Map clean(Map options = [:]) {
    List extensions = [
        [$class: 'CleanBeforeCheckout', deleteUntrackedNestedRepositories: true],
        [$class: 'FencedSubmodules', update: options.submodules == true],
    ]
    if (options.shallow) {
        // Jenkins fetches a branch, not a commit. Depth 1 would lose the commit if a push came while the build queued.
        extensions << [$class: 'CloneOption', shallow: true, depth: 50, noTags: true, honorRefspec: true]
    }
    // Of several choosers the first counts, so a job's own does, such as the one that holds a branch's job to its commit.
    Map oneCommit = [$class: 'BuildChooserSetting', buildChooser: [$class: 'OneCommitForEachBuild']]
    // The job's own extensions come after ours, so that they win: merging a pull request needs the whole history.
    return checkout([
        $class: 'GitSCM', branches: scm.branches, userRemoteConfigs: scm.userRemoteConfigs,
        gitTool: scm.gitTool, extensions: extensions + scm.extensions + [oneCommit],
    ])
}

/** Fails before any agent is taken. */
void requireRepository() {
    try {
        scm.toString()
    } catch (IOException | MissingPropertyException ignored) {
        error "gpuPipeline builds the job's own repository, and this job has none. Commit these lines as a Jenkinsfile, " +
            "and set the job's definition to 'Pipeline script from SCM', or use a multibranch project."
    }
}
