version: 2
updates:
  - package-ecosystem: maven
    # The plugin is a module of a profile, where Dependabot does not look.
    directories: [/, /src/plugin]
    schedule:
      interval: monthly
    ignore:
      # These follow what Jenkins and its API plugins supply.
      - dependency-name: com.fasterxml.jackson.core:jackson-databind
      - dependency-name: com.github.luben:zstd-jni
      - dependency-name: org.apache.commons:commons-compress
      - dependency-name: org.codehaus.groovy:groovy-all
      - dependency-name: org.tukaani:xz
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
