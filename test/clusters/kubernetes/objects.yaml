apiVersion: v1
kind: Namespace
metadata: {name: ci}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: -10
preemptionPolicy: Never
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: release}
value: 1000
---
# What the kubernetes plugin asks for in its service-account.yml.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: jenkins, namespace: ci}
rules:
  - {apiGroups: [""], resources: [pods, pods/exec], verbs: [create, delete, get, list, patch, update, watch]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [events], verbs: [watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: jenkins, namespace: ci}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: jenkins}
subjects: [{kind: User, name: jenkins}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: list-nodes}
rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: jenkins-lists-nodes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: list-nodes}
subjects: [{kind: User, name: jenkins}]
