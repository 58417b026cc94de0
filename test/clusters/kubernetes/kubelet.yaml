apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
# It trusts anyone, which only a private network allows.
address: 10.99.0.1
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
healthzPort: 0
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
protectKernelDefaults: true
makeIPTablesUtilChains: false
resolvConf: ""
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
# The cards appear with the first update after their plugins have registered.
nodeStatusUpdateFrequency: 2s
nodeStatusReportFrequency: 5m
