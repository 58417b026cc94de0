package gpuci

/** Inside a build's toolchains: which of them it has used. Takes CMake's build folder, or null for other builds. */
Map ofBuild(String folder) {
    return new Engine().ask('InspectBuild', build: folder)
}

/** Logs and records one line, and makes the build unstable if the facts call for that. A dry run has none. */
void state(Map facts) {
    String doubt = facts.compiled == null ? '' : new Engine().ask(facts, 'StateEvidence').doubt
    if (doubt) {
        new Cells().doubt(doubt)
    }
}
