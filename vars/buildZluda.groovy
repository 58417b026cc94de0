/** One platform of ZLUDA's workflow. Returns what releaseZluda needs. */
Map call(Object... arguments) {
    Map options = new gpuci.Engine().read('buildZluda', arguments, rocm: 'required text', components: [names: []], test: [flag: false])
    List<String> programs = ['cargo', 'cmake'] + (isUnix() ? ['c++', 'python3', 'readelf', 'tar'] : ['python'])
    Map source = new gpuci.Ports().inToolchain(options + [programs: programs, checkout: [submodules: true]]) { Map placed ->
        cellPhase 'build'
        withEnv(['CARGO_TERM_COLOR=always'] + (isUnix() ? linkThisRocmFirst() : [])) {
            new gpuci.Engine().execute(['cargo', 'xtask', '--release'], label: 'Build')
            if (isUnix()) {
                refuseAnotherRocm()
            }
            Map facts = [name: isUnix() ? 'zluda-linux' : 'zluda-windows', compiled: new gpuci.Evidence().ofBuild(null), required: true]
            new gpuci.Evidence().state(facts + [use: options.test ? runTests(placed.cards) : null])
        }
        return placed.source
    }
    cellPhase 'pack'
    String asset = isUnix() ? 'ZLUDA-linux-amd64.tar.gz' : 'ZLUDA-windows-amd64.zip'
    dir('target/release') {
        pack(asset)
        archiveArtifacts(artifacts: asset, fingerprint: true)
        stash(name: asset, includes: asset)
    }
    return [asset: asset, commit: source.GIT_COMMIT, repository: source.GIT_URL]
}

/** Returns what they did with their card. */
private Map runTests(String cards) {
    // The other crates have no tests of ZLUDA, are marked as broken, or have tests that compile only in a debug build on Windows.
    List<String> crates = ['comgr', 'ptx', 'zluda', 'zluda_dark_api', 'zluda_dump']
    List<String> command = ['cargo', 'test', '--release', '--no-fail-fast'] + crates.collect { String crate -> '--package=' + crate }
    List<String> listing = new gpuci.Engine().execute(command + ['--', '--list'], label: 'Build the tests', returnStdout: true).readLines()
    // These need NVIDIA's driver or HIP RT. Each is named in full, since a filter would also match inside the names of others.
    List<String> skipped = listing.findAll { String line -> line ==~ '(.*_cuda|test::raytracing::.*): test' }
        .collect { String line -> '--skip=' + line.replace(': test', '') }
    cellPhase 'test'
    return withGpu(label: cards) {
        new gpuci.Suites().ofOwnMaking { new gpuci.Engine().execute(command + ['--', '--exact'] + skipped, label: 'Test') }
    }
}

/** ZLUDA's build scripts pass -L /opt/rocm/lib. Cargo puts its flags ahead of those, and takes them from one place only. */
private List<String> linkThisRocmFirst() {
    // Through a link, because cargo splits its flags at spaces.
    sh(label: 'Link ROCm into the workspace', script: 'mkdir -p target && ln -sfn "$ROCM_PATH/lib" target/rocm')
    String flag = '-Lnative=target/rocm'
    if (env.CARGO_ENCODED_RUSTFLAGS != null) {
        return ['CARGO_ENCODED_RUSTFLAGS=' + [flag, env.CARGO_ENCODED_RUSTFLAGS].findAll { String flags -> flags }.join('\u001F')]
    }
    if (env.RUSTFLAGS != null) {
        return ["RUSTFLAGS=${flag} ${env.RUSTFLAGS}".trim()]
    }
    // Unlike those two, this one adds to the project's own flags.
    String name = 'CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS'
    return ["${name}=${flag} ${env.CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS ?: ''}".trim()]
}

/** The linker still falls back on /opt/rocm for a library that was not among the components. */
private void refuseAnotherRocm() {
    List<String> command = ['sh', new gpuci.Programs().fromLibrary('foreign-rocm-libraries.sh'), 'target/release']
    String foreign = new gpuci.Engine().execute(command, label: 'Check the libraries', returnStdout: true).trim()
    if (foreign) {
        error "ZLUDA was linked against another ROCm than ${env.GPU_CI_ROCM_VERSION}: ${foreign.replace('\n', ', ')}. " +
            'Add what is missing to the components.'
    }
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
