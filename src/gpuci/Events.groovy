package gpuci

/** What started this build, in the terms of GitHub's events. Needs no agent. */
Map current(Object... arguments) {
    new Engine().read('buildEvent', arguments)
    boolean pullRequest = env.CHANGE_ID || env.ghprbPullId
    if (currentBuild.getBuildCauses().any { Map cause -> cause.containsKey('userId') }) {
        return [kind: 'manual', name: null, pullRequest: pullRequest]
    }
    if (pullRequest) {
        return [kind: 'pullRequest', name: env.CHANGE_TARGET ?: env.ghprbTargetBranch, pullRequest: true]
    }
    String tag = env.TAG_NAME
    String branch = env.BRANCH_NAME
    if (!tag && !branch) {
        String specifier = configuredBranch()
        tag = specifier?.startsWith('refs/tags/') ? specifier.replaceFirst('refs/tags/', '') : null
        branch = specifier?.startsWith('refs/') ? null : specifier
    }
    return [kind: tag ? 'tag' : (branch ? 'push' : 'unknown'), name: tag ?: branch, pullRequest: false]
}

/** A plain Pipeline job learns its branch from a checkout, unless its settings name exactly one. */
private String configuredBranch() {
    List<String> specifiers = []
    try {
        specifiers = scm.branches.collect { Object branch -> branch.name }
    } catch (IOException | MissingPropertyException ignored) {
        // The job has an inline script, or its source is not Git.
        return null
    }
    if (specifiers.size() != 1) {
        return null
    }
    String name = specifiers[0].replaceFirst('^(\\*/|refs/heads/|(refs/)?(remotes/)?origin/)', '')
    // Patterns, variables and commit ids name no branch.
    return name ==~ '[^*$:]+' && !(name ==~ '[0-9a-f]{40}') ? name : null
}

/** In a pull request's job, cancels the older builds that are still running. */
void cancelSuperseded(Object... arguments) {
    new Engine().read('cancelSupersededBuilds', arguments)
    // Only a multibranch project gives each pull request a job. Elsewhere an older build may be of another one.
    // A cell that is run again may be of an earlier commit than theirs.
    if (!env.CHANGE_ID || !env.BRANCH_NAME || env.GPU_CI_RERUN) {
        return
    }
    // A build that passes a milestone cancels the older ones that have passed only lower milestones.
    int number = env.BUILD_NUMBER.toInteger()
    if (number > 1) {
        milestone(number - 1)
    }
    milestone(number)
}
