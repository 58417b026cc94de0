package gpuci

/** Opens a shell in the workspace for the holders of some SSH keys, and waits until they finish or time is up. */
void open(Object... arguments) {
    Map options = new Engine().read('debugOverSsh', arguments, keys: [text: ''], relayCredentialsId: 'text', minutes: [text: '30'])
    List<String> keys = publicKeys(options.keys)
    if (!options.relayCredentialsId) {
        error 'debugOverSsh has no relay. Give relayCredentialsId: a "Secret file" with the tmate settings of your own server.'
    }
    String minutes = options.minutes.trim()
    long seconds = minutes ==~ '[0-9]{1,3}(\\.[0-9]+)?' ? (minutes.toDouble() * 60).longValue() : 0
    if (seconds < 1) {
        error "debugOverSsh takes minutes as a number above 0 and below 1000, not '${options.minutes}'."
    }

    String folder = "${pwd(tmp: true)}/debug-over-ssh".replace('\\', '/')
    List script = shell() + [new Programs().fromLibrary('debug-over-ssh.sh').replace('\\', '/'), folder]
    writeFile(file: "${folder}/keys", text: keys.join('\n') + '\n', encoding: 'UTF-8')
    // MSYS2's login shell would otherwise leave the workspace and drop the toolchain from PATH.
    withEnv(isUnix() ? [] : ['CHERE_INVOKING=1', 'MSYS2_PATH_TYPE=inherit']) {
        try {
            withCredentials([file(credentialsId: options.relayCredentialsId, variable: 'GPU_CI_TMATE_RELAY')]) {
                new Engine().execute(script + ['open'], label: 'Open the SSH session')
                new Engine().execute(script + ['wait', seconds, timeIn(seconds)], label: 'Wait for the SSH session')
            }
        } finally {
            new Engine().execute(script + ['close'], label: 'Close the SSH session')
        }
    }
}

/** tmate admits anyone when it is given no key that it can read, so every line has to be one. */
private List<String> publicKeys(String text) {
    List<String> lines = text.tokenize('\r\n\ufeff').collect { String line -> line.trim() }
        .findAll { String line -> line && !line.startsWith('#') }
    if (lines.isEmpty()) {
        error 'debugOverSsh has no key, and would admit anyone. Give your SSH public key, as in ~/.ssh/id_ed25519.pub.'
    }
    return lines.collect { String line ->
        // The line is not quoted back, in case it is a private key.
        if (!(line ==~ '(ssh-(rsa|ed25519)|ecdsa-sha2-nistp(256|384|521))\\s+AAAA[A-Za-z0-9+/]{64,}=*(\\s.*)?')) {
            error 'debugOverSsh was given a line that is not an RSA, Ed25519 or ECDSA public key. ' +
                'Give one key a line, as in ~/.ssh/id_ed25519.pub.'
        }
        return line.tokenize().take(2).join(' ')
    }
}

private List<String> shell() {
    if (isUnix()) {
        return ['sh']
    }
    String bash = "${env.MSYS2_ROOT ?: 'C:\\msys64'}/usr/bin/bash.exe"
    if (!new Programs().has(bash)) {
        error "On Windows tmate comes from MSYS2, and there is no ${bash}. Install it, or set MSYS2_ROOT on the agent."
    }
    return [bash, '--login']
}

@NonCPS
private String timeIn(long seconds) {
    return new Date(System.currentTimeMillis() + seconds * 1000).format("yyyy-MM-dd HH:mm:ss 'UTC'", TimeZone.getTimeZone('UTC'))
}
