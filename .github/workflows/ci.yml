name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    name: mvn verify, with real toolchains and real Jenkins
    runs-on: ubuntu-latest
    # The HIP tests unpack Debian 12's compiler.
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run --jenkins
      - uses: actions/upload-artifact@v4
        with:
          name: gpu-ci
          path: |
            src/plugin/target/gpu-ci.hpi
            src/cli/target/gpu-ci-cli.zip

  windows:
    name: The command and a Jenkins agent on Windows
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      # The tests that ".ci/run --windows" runs under Wine. They compile their stand-ins with the runner's gcc.
      - run: mvn --batch-mode --no-transfer-progress verify -Pjenkins,windows -Dtests.jvm=

  newest-jdk:
    name: The compiler's warnings and the linters on JDK 25
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - run: mvn --batch-mode --no-transfer-progress verify -Pjenkins -DskipTests
