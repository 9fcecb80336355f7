apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2024-05-01T12:00:00Z"
catalog:
  added:
  - {group: example.com, version: v1, kind: Widget, plural: widgets, namespaced: true, singular: "", shortNames: [], categories: [], hasStatus: null, verbs: [get, list, watch]}
reads:
- {apiVersion: v1, kind: ConfigMap, coverage: none, query: {}}
- {apiVersion: v1, kind: Endpoints, coverage: none, query: {}}
- {apiVersion: v1, kind: LimitRange, coverage: none, query: {}}
- {apiVersion: v1, kind: Namespace, coverage: none, query: {}}
- {apiVersion: v1, kind: Node, coverage: none, query: {}}
- {apiVersion: v1, kind: PersistentVolumeClaim, coverage: none, query: {}}
- {apiVersion: v1, kind: PersistentVolume, coverage: none, query: {}}
- {apiVersion: v1, kind: Pod, coverage: likely, query: {}}
- {apiVersion: v1, kind: PodTemplate, coverage: none, query: {}}
- {apiVersion: v1, kind: ReplicationController, coverage: none, query: {}}
- {apiVersion: v1, kind: ResourceQuota, coverage: none, query: {}}
- {apiVersion: v1, kind: Secret, coverage: none, query: {}}
- {apiVersion: v1, kind: ServiceAccount, coverage: none, query: {}}
- {apiVersion: v1, kind: Service, coverage: none, query: {}}
- {apiVersion: apiregistration.k8s.io/v1, kind: APIService, coverage: none, query: {}}
- {apiVersion: apps/v1, kind: ControllerRevision, coverage: none, query: {}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: none, query: {}}
- {apiVersion: apps/v1, kind: Deployment, coverage: none, query: {}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: none, query: {}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: none, query: {}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, coverage: none, query: {}}
- {apiVersion: batch/v1, kind: CronJob, coverage: none, query: {}}
- {apiVersion: batch/v1, kind: Job, coverage: none, query: {}}
- {apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, coverage: none, query: {}}
- {apiVersion: networking.k8s.io/v1, kind: IngressClass, coverage: none, query: {}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, coverage: none, query: {}}
- {apiVersion: networking.k8s.io/v1, kind: IPAddress, coverage: none, query: {}}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, coverage: none, query: {}}
- {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, coverage: none, query: {}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, coverage: none, query: {}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, coverage: none, query: {}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, coverage: none, query: {}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, coverage: none, query: {}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: CSIDriver, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: CSINode, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, coverage: none, query: {}}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, coverage: none, query: {}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, coverage: none, query: {}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, coverage: none, query: {}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, coverage: none, query: {}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, coverage: none, query: {}}
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, coverage: none, query: {}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, coverage: none, query: {}}
- {apiVersion: coordination.k8s.io/v1, kind: Lease, coverage: none, query: {}}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, coverage: none, query: {}}
- {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, coverage: none, query: {}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, coverage: none, query: {}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, coverage: none, query: {}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, coverage: none, query: {}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, coverage: none, query: {}}
- {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, coverage: none, query: {}}
- {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration, coverage: none, query: {}}
- {apiVersion: example.com/v1, kind: Widget, coverage: likely, query: {}}
- {apiVersion: v1, kind: Node, coverage: none, query: {name: n1}}
- {apiVersion: v1, kind: Event, coverage: none, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=ledger-0'}}
- {apiVersion: v1, kind: Event, coverage: none, query: {namespace: shop, fields: 'involvedObject.kind=Widget,involvedObject.name=blue'}}
- {apiVersion: v1, kind: Secret, coverage: none, query: {namespace: shop, name: settings}}
logs:
- namespace: shop
  pod: ledger-0
  container: app
  previous: true
  text: |
    fatal: cannot open the ledger with X-Api-Key: Zq7marker9Zq7marker9Zq7 today
attachments:
  question/v1: {}
items:
- metadata:
    name: ledger-0
    namespace: shop
    creationTimestamp: "2024-05-01T11:00:00Z"
    labels:
      app: web
  spec:
    containers:
    - name: app
      image: web:1
      args:
      - --motto=Zq7marker9Zq7marker9Zq7
    nodeName: n1
  status:
    conditions:
    - type: Ready
      status: "False"
      lastTransitionTime: "2024-05-01T11:00:00Z"
    phase: Running
    containerStatuses:
    - name: app
      ready: false
      restartCount: 6
      state:
        waiting:
          reason: CrashLoopBackOff
      lastState:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: "2024-05-01T11:57:00Z"
          finishedAt: "2024-05-01T11:58:00Z"
  apiVersion: v1
  kind: Pod
- apiVersion: example.com/v1
  kind: Widget
  metadata:
    name: blue
    namespace: shop
    creationTimestamp: "2024-05-01T11:00:00Z"
  spec:
    secretKey: Zq7marker9Zq7marker9Zq7
    settingsSecretRef:
      name: settings
  status:
    conditions:
    - type: Ready
      status: "False"
      reason: Failed
      message: the quota is spent
      lastTransitionTime: "2024-05-01T11:05:00Z"
