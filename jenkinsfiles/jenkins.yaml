# Configuration as code for gpu-ci. Point CASC_JENKINS_CONFIG at a copy.
# It needs the plugins gpu-ci, which carries the library, and configuration-as-code.
# ${NAME:-default} is read from the controller's environment.

unclassified:
  gpuToolchains:
    sources: [system, vendor, conda-forge]
    # Without a mirror, a toolchain comes from its vendor.
    mirrors:
      - kind: cuda
        url: ${GPU_CI_CUDA_MIRROR:-https://mirror.example.com/cuda/redist/}
        credentialsId: toolchain-mirror
      - kind: rocm
        url: ${GPU_CI_ROCM_MIRROR:-https://mirror.example.com/rocm/apt/}
        credentialsId: toolchain-mirror
    # Entries are {archive: NAME, sha256: DIGITS}, as a build's log shows them.
    checksums: []
    storeLimit: 100GB
    downloadOnController: false
    hipInstallerAllowed: false
    passwordsOnAgents: false
  gpuCompilerCache:
    # Such as redis://cache.example.com, with credentialsId and readCredentialsId. Without one, each agent has its own.
    storage: ${GPU_CI_CACHE_STORAGE:-}

credentials:
  system:
    domainCredentials:
      - credentials:
          - usernamePassword:
              id: toolchain-mirror
              scope: SYSTEM
              username: ${GPU_CI_MIRROR_USER:-jenkins}
              password: ${GPU_CI_MIRROR_PASSWORD:-unset}

tool:
  cuda:
    installations:
      - name: cuda-12
        properties:
          - installSource:
              installers:
                - gpuToolchain:
                    version: "12"
                    components: cublas, cufft
  rocm:
    installations:
      - name: rocm-6
        properties:
          - installSource:
              installers:
                - gpuToolchain:
                    version: "6.0.2"
                    components: hipblas
  opencl:
    installations:
      - name: khronos
        properties:
          - installSource:
              installers:
                - gpuToolchain:
                    version: v2022.09.30

jenkins:
  globalNodeProperties:
    - envVars:
        env:
          # A label expression for the agents that may get ZLUDA's release token. While it is empty, none does.
          - key: GPU_CI_RELEASE_AGENTS
            value: ${GPU_CI_RELEASE_AGENTS:-}
  nodes:
    # Its GPU labels are detected when it connects.
    - permanent:
        name: gpu-1
        remoteFS: /var/lib/jenkins-agent
        numExecutors: 4
        launcher: inbound
        nodeProperties:
          - gpus:
              disabled: false
              buildsPerCard: 2
