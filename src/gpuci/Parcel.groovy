package gpuci

/**
 * Stashes what tests need from the current folder. Takes a 'name', and CMake's 'build' folder if there is one.
 * Returns what receive needs, with that folder under 'build' as any agent can name it.
 */
Map send(Map options) {
    Map packed = gpuParcel(task: 'pack', name: options.name, build: options.build)
    log(packed)
    dir(packed.folder) { stash(name: packed.stash) }
    gpuParcel(task: 'clear', name: options.name)
    return [name: options.name, build: packed.build]
}

/** Replaces the current folder's files with those that were sent. It may be called again, on any agent. */
void receive(Map parcel) {
    Map place = gpuParcel(task: 'clear', name: parcel.name)
    dir(place.folder) { unstash(name: place.stash) }
    Map unpacked = gpuParcel(task: 'unpack', name: parcel.name)
    gpuParcel(task: 'clear', name: parcel.name)
    log(unpacked)
    if (unpacked.doubt) {
        unstable "[gpu-ci] ${unpacked.doubt}"
    }
}

private void log(Map answer) {
    answer.notes.each { String note -> echo "[gpu-ci] ${note}" }
}
