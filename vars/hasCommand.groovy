/** Whether a program is on the agent's PATH. */
boolean call(Object... arguments) {
    String program = checkOptions('hasCommand', arguments, program: 'required unnamed text').program
    // A variable keeps the name text in both shells.
    return withEnv(["GPU_CI_PROGRAM=${program}"]) {
        Map lookUp = [label: "Look for ${program}", returnStatus: true]
        int status = isUnix() ?
            sh(lookUp + [script: 'command -v "$GPU_CI_PROGRAM"']) :
            powershell(lookUp + [script: 'if (Get-Command $env:GPU_CI_PROGRAM -ErrorAction Ignore) { exit 0 }; exit 1'])
        return status == 0
    }
}
