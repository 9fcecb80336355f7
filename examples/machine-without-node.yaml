apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:45:11.197063Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.24720120429992676
  error: 0.4267512559890747
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
  - {group: cluster.x-k8s.io, version: v1beta2, kind: Cluster, plural: clusters, namespaced: true, singular: cluster, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: cluster.x-k8s.io, version: v1beta2, kind: MachineHealthCheck, plural: machinehealthchecks, namespaced: true, singular: machinehealthcheck, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: cluster.x-k8s.io, version: v1beta2, kind: Machine, plural: machines, namespaced: true, singular: machine, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: cluster.x-k8s.io, version: v1beta2, kind: MachineSet, plural: machinesets, namespaced: true, singular: machineset, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: infrastructure.cluster.x-k8s.io, version: v1beta2, kind: AWSMachine, plural: awsmachines, namespaced: true, singular: awsmachine, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
reads:
- {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, coverage: complete, query: {namespace: fleet, name: prod-eu-md-0-7c9f4-x2k8p}}
- {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, coverage: complete, query: {namespace: fleet, name: prod-eu}}
- {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineHealthCheck, coverage: complete, query: {namespace: fleet}}
- {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, coverage: complete, query: {namespace: fleet, name: prod-eu-md-0-7c9f4-x2k8p}}
- {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, coverage: complete, query: {namespace: fleet, name: prod-eu-md-0-7c9f4}}
attachments:
  question/v1:
    words:
    - machine/prod-eu-md-0-7c9f4-x2k8p
    namespace: fleet
    saved_default: default
items:
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  metadata:
    creationTimestamp: "2026-12-25T06:19:50Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: prod-eu
    managedFields:
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:cluster.x-k8s.io/cluster-name': {}}, 'f:ownerReferences': {'k:{"uid":"cbed0a85-8349-40e9-8c08-2153749c061c"}': {}}}, 'f:spec': {.: {}, 'f:clusterName': {}, 'f:infrastructureRef': {.: {}, 'f:apiGroup': {}, 'f:kind': {}, 'f:name': {}}}}, manager: capi-controller-manager, operation: Apply, time: "2026-12-25T06:19:50Z"}
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}, 'f:phase': {}}}, manager: capi-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:50Z"}
    name: prod-eu-md-0-7c9f4-x2k8p
    namespace: fleet
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: MachineSet
      name: prod-eu-md-0-7c9f4
      uid: cbed0a85-8349-40e9-8c08-2153749c061c
    resourceVersion: "258"
    uid: d6783641-d9ff-4ece-9afb-da79ed5ba9f4
  spec:
    clusterName: prod-eu
    infrastructureRef:
      apiGroup: infrastructure.cluster.x-k8s.io
      kind: AWSMachine
      name: prod-eu-md-0-7c9f4-x2k8p
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:21:50Z"
      message: ""
      reason: Ready
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2026-12-25T06:19:50Z"
      message: Waiting for a Node with spec.providerID aws:///eu-west-1a/i-0f3a9c2e7b1d45a68 to exist
      reason: InspectionFailed
      status: Unknown
      type: NodeHealthy
    - lastTransitionTime: "2026-12-25T06:19:50Z"
      message: '* NodeHealthy: Waiting for a Node with spec.providerID aws:///eu-west-1a/i-0f3a9c2e7b1d45a68 to exist'
      reason: ReadyUnknown
      status: Unknown
      type: Ready
    observedGeneration: 1
    phase: Provisioned
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata:
    creationTimestamp: "2026-12-25T05:44:50Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: prod-eu
    managedFields:
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:cluster.x-k8s.io/cluster-name': {}}}, 'f:spec': {}}, manager: capi-controller-manager, operation: Apply, time: "2026-12-25T05:44:50Z"}
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}}}, manager: capi-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:50Z"}
    name: prod-eu
    namespace: fleet
    resourceVersion: "248"
    uid: 0de1b7aa-0b93-4f9c-90df-9aac4987b359
  spec: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:40:50Z"
      message: ""
      reason: Ready
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T05:54:50Z"
      message: ""
      reason: Ready
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2026-12-25T06:40:50Z"
      message: ""
      reason: Ready
      status: "True"
      type: ControlPlaneInitialized
    observedGeneration: 1
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineHealthCheck
  metadata:
    creationTimestamp: "2026-12-25T05:44:50Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: prod-eu
    managedFields:
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:cluster.x-k8s.io/cluster-name': {}}}, 'f:spec': {.: {}, 'f:checks': {.: {}, 'f:nodeStartupTimeoutSeconds': {}}, 'f:clusterName': {}, 'f:remediation': {.: {}, 'f:triggerIf': {.: {}, 'f:unhealthyLessThanOrEqualTo': {}}}, 'f:selector': {.: {}, 'f:matchLabels': {.: {}, 'f:cluster.x-k8s.io/cluster-name': {}}}}}, manager: capi-controller-manager, operation: Apply, time: "2026-12-25T05:44:50Z"}
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:currentHealthy': {}, 'f:expectedMachines': {}, 'f:observedGeneration': {}}}, manager: capi-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:50Z"}
    name: prod-eu-nodes
    namespace: fleet
    resourceVersion: "251"
    uid: 2e18e09a-a132-4295-8d34-42fb24d41887
  spec:
    checks:
      nodeStartupTimeoutSeconds: 600
    clusterName: prod-eu
    remediation:
      triggerIf:
        unhealthyLessThanOrEqualTo: 40%
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: prod-eu
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:24:50Z"
      message: ""
      reason: ""
      status: "True"
      type: RemediationAllowed
    currentHealthy: 4
    expectedMachines: 5
    observedGeneration: 1
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  metadata:
    creationTimestamp: "2026-12-25T06:19:50Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: prod-eu
    managedFields:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:cluster.x-k8s.io/cluster-name': {}}}, 'f:spec': {.: {}, 'f:instanceType': {}}}, manager: capi-controller-manager, operation: Apply, time: "2026-12-25T06:19:50Z"}
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}, 'f:ready': {}}}, manager: capi-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:50Z"}
    name: prod-eu-md-0-7c9f4-x2k8p
    namespace: fleet
    resourceVersion: "254"
    uid: fa95a027-bd60-40e4-acaf-f20dd7ad7f70
  spec:
    instanceType: m6i.large
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:21:50Z"
      message: ""
      reason: ""
      status: "True"
      type: Ready
    observedGeneration: 1
    ready: true
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineSet
  metadata:
    creationTimestamp: "2026-12-25T06:44:50Z"
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: prod-eu
    managedFields:
    - {apiVersion: cluster.x-k8s.io/v1beta2, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:cluster.x-k8s.io/cluster-name': {}}}, 'f:spec': {.: {}, 'f:clusterName': {}}}, manager: helm, operation: Apply, time: "2026-12-25T06:44:50Z"}
    name: prod-eu-md-0-7c9f4
    namespace: fleet
    resourceVersion: "255"
    uid: cbed0a85-8349-40e9-8c08-2153749c061c
  spec:
    clusterName: prod-eu
