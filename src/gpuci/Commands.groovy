package gpuci

/** Runs one program. Each argument reaches it as text, whatever it contains. */
Object execute(Object... arguments) {
    Map options = new Arguments().read('runCommand', arguments,
        command: 'required unnamed command', label: 'text', returnStatus: [flag: false], returnStdout: [flag: false])
    List<String> words = options.command
    Map settings = options.findAll { name, value -> value && name != 'command' } + [encoding: 'UTF-8']
    return isUnix() ? sh(settings + [script: forSh(words)]) : powershell(settings + [script: forPowerShell(words)])
}

private String forSh(List<String> words) {
    return words.collect { String word ->
        word ==~ '[A-Za-z0-9_@%+=:,./-]+' ? word : "'" + word.replace("'", "'\\''") + "'"
    }.join(' ')
}

/** The exit code is set beforehand because a program that cannot start leaves it as it was. */
private String forPowerShell(List<String> words) {
    return "\$global:LASTEXITCODE = 127\n${powerShellCall(words)}\nexit \$LASTEXITCODE"
}

private String powerShellCall(List<String> words) {
    // Windows PowerShell drops empty arguments, and mangles double quotes and final backslashes.
    if (words.every { String word -> word ==~ '[^"]*[^"\\\\]' && word != '--%' }) {
        return '& ' + words.collect { String word -> powerShellLiteral(word) }.join(' ')
    }
    String commandLine = words.drop(1).collect { String word -> windowsArgument(word) }.join(' ')
    return [
        "\$PSNativeCommandArgumentPassing = 'Legacy'",
        "\$env:GPU_CI_ARGUMENTS = ${powerShellLiteral(commandLine)}",
        "& ${powerShellLiteral(words[0])} --% %GPU_CI_ARGUMENTS%",
    ].join('\n')
}

/** PowerShell takes typographic single quotes for plain ones. */
private String powerShellLiteral(String text) {
    return "'" + text.replaceAll("['\u2018-\u201b]", '$0$0') + "'"
}

/** The quoting that the Windows C runtime undoes: backslashes are doubled only before a double quote. */
private String windowsArgument(String word) {
    return '"' + word.replaceAll('(\\\\+)(?="|\\z)', '$1$1').replace('"', '\\"') + '"'
}
