void call(Object... arguments) {
    new gpuci.DebugSessions().open(arguments)
}
