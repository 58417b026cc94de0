package gpuci

/** Whether a program is on the agent's PATH. */
boolean has(Object... arguments) {
    String program = new Engine().read('hasCommand', arguments, program: 'required unnamed text').program
    // A variable keeps the name text in both shells.
    return withEnv(["GPU_CI_PROGRAM=${program}"]) {
        Map lookUp = [label: "Look for ${program}", returnStatus: true]
        int status = isUnix() ?
            sh(lookUp + [script: 'command -v "$GPU_CI_PROGRAM"']) :
            powershell(lookUp + [script: 'if (Get-Command $env:GPU_CI_PROGRAM -ErrorAction Ignore) { exit 0 }; exit 1'])
        return status == 0
    }
}

/** Fails, naming them all, if any of these programs is not on the agent's PATH. */
void require(Object... arguments) {
    List<String> programs = new Engine().read('requireTools', arguments, programs: 'required unnamed texts').programs
    List<String> missing = programs.findAll { String program -> !has(program) }
    if (missing) {
        error "The agent ${env.NODE_NAME} has no ${missing.join(', ')} on its PATH. " +
            'Install what is missing there, or choose another agent label.'
    }
}

/** Copies one of this library's scripts to the agent, outside the workspace, and returns its path. */
String fromLibrary(String name) {
    String path = "${pwd(tmp: true)}/${name}"
    writeFile(file: path, text: libraryResource("io/jenkins/plugins/gpuci/${name}"), encoding: 'UTF-8')
    return path
}
