/** In a pull request's job, cancels the older builds that are still running. */
void call(Object... arguments) {
    checkOptions('cancelSupersededBuilds', arguments)
    // Only a multibranch project gives each pull request a job. Elsewhere an older build may be of another one.
    if (!env.CHANGE_ID || !env.BRANCH_NAME) {
        return
    }
    // A build that passes a milestone cancels the older ones that have passed only lower milestones.
    int number = env.BUILD_NUMBER.toInteger()
    if (number > 1) {
        milestone(number - 1)
    }
    milestone(number)
}
