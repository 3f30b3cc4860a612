# All that `accept validate` may do in a cluster. It can neither evict nor delete a pod.
---
apiVersion: v1
kind: Namespace
metadata: {name: accept}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: accept, namespace: accept}
---
# A timer needs a token that does not expire. Delete this Secret to revoke it.
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: accept
  namespace: accept
  annotations: {kubernetes.io/service-account.name: accept}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: accept}
rules:
  # Taints. kubectl gets an object before it patches it.
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
  # The condition.
  - {apiGroups: [""], resources: [nodes/status], verbs: [get, patch]}
  # Who holds the accelerators.
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: accept}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: accept}
subjects:
  - {kind: ServiceAccount, name: accept, namespace: accept}
---
# The events of nodes lie in the namespace `default`.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: accept, namespace: default}
rules:
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: accept, namespace: default}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: accept}
subjects:
  - {kind: ServiceAccount, name: accept, namespace: accept}
