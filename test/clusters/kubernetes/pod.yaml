apiVersion: v1
kind: Pod
spec:
  containers:
    - name: jnlp
      image: gpu-ci.invalid/agent:lab
      imagePullPolicy: Never
      volumeMounts:
        - {name: usr, mountPath: /usr, readOnly: true}
        - {name: tmp, mountPath: /tmp}
        - {name: jvm-counters, mountPath: /tmp/hsperfdata_root}
        - {name: checkout, mountPath: '@CHECKOUT@'}
        - {name: hardware, mountPath: /run/gpu-ci-lab/hardware, readOnly: true}
  volumes:
    - {name: usr, hostPath: {path: /usr}}
    - {name: tmp, hostPath: {path: /tmp}}
    # A JVM names a file here after its pid, which other pods' have too.
    - {name: jvm-counters, emptyDir: {}}
    - {name: checkout, hostPath: {path: '@CHECKOUT@'}}
    - {name: hardware, hostPath: {path: /run/gpu-ci-lab/hardware}}
