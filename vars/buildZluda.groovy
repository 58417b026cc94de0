/** One platform of ZLUDA's workflow. Returns what releaseZluda needs. */
Map call(Map given = [:]) {
    Map options = checkOptions('buildZluda', given, [components: [], test: false], ['rocm'])
    requireTools(['git', 'cargo', 'cmake'] + (isUnix() ? ['python3', 'tar'] : ['python']))
    Map source = checkoutProject(submodules: true)
    withEnv(['CARGO_TERM_COLOR=always']) {
        withRocm(version: options.rocm.toString(), components: splitList(options.components)) {
            runCommand(['cargo', 'xtask', '--release'], label: 'Build')
            if (options.test) {
                withGpu(label: 'amd') {
                    runCommand(['cargo', 'test', '--release', '--workspace', '--no-fail-fast'], label: 'Test')
                }
            }
        }
    }
    String asset = isUnix() ? 'ZLUDA-linux-amd64.tar.gz' : 'ZLUDA-windows-amd64.zip'
    dir('target/release') {
        pack(asset)
        archiveArtifacts(artifacts: asset, fingerprint: true)
        stash(name: asset, includes: asset)
    }
    return [asset: asset, commit: source.GIT_COMMIT, repository: source.GIT_URL]
}

private void pack(String asset) {
    if (isUnix()) {
        sh(label: 'Pack', script: "tar -czvf ${asset} *.so*")
    } else {
        powershell(label: 'Pack', script: """\$ErrorActionPreference = 'Stop'
            if (-not (Test-Path *.dll)) { throw 'The build left no DLL in target/release.' }
            Get-Item *.dll, *.exe | Compress-Archive -DestinationPath ${asset} -Force""")
    }
}
