jenkins:
  systemMessage: A throwaway Jenkins. All of it is deleted when gpu-ci jenkins stops.
  numExecutors: 0
  securityRealm:
    local:
      allowsSignup: false
      users:
        - id: "@USER@"
          password: "@PASSWORD@"
  authorizationStrategy:
    loggedInUsersCanDoAnything:
      allowAnonymousRead: false
  nodes:
    - permanent:
        name: "@AGENT@"
        remoteFS: @AGENT_ROOT@
        labelString: @LABELS@
        numExecutors: 4
        launcher: inbound
unclassified:
  gpuToolchains:
    sources: @SOURCES@
  location:
    url: "@URL@"
