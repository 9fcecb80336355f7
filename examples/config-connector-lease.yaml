apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:44:43.677679Z"
serverVersion: v1.34.3
clientOffset:
  seconds: 0.27855944633483887
  error: 0.3775060176849365
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
  - {group: iam.cnrm.cloud.google.com, version: v1beta1, kind: IAMPolicyMember, plural: iampolicymembers, namespaced: true, singular: iampolicymember, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: pubsub.cnrm.cloud.google.com, version: v1beta1, kind: PubSubTopic, plural: pubsubtopics, namespaced: true, singular: pubsubtopic, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
reads:
- {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMPolicyMember, coverage: complete, query: {namespace: payments, name: orders-publisher}}
- {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, coverage: complete, query: {namespace: payments, name: orders}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: payments, fields: 'involvedObject.kind=IAMPolicyMember,involvedObject.name=orders-publisher'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: payments, fields: 'involvedObject.kind=PubSubTopic,involvedObject.name=orders'}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: payments}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: PersistentVolumeClaim, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: payments}}
- {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMPolicyMember, coverage: complete, query: {namespace: payments}}
- {apiVersion: batch/v1, kind: Job, coverage: complete, query: {namespace: payments}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, coverage: complete, query: {namespace: payments}}
- {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: payments}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: Namespace, coverage: complete, query: {name: payments}}
attachments:
  question/v1:
    words:
    - iampolicymember/orders-publisher
    namespace: payments
    saved_default: default
items:
- apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMPolicyMember
  metadata:
    creationTimestamp: "2026-12-22T06:44:22Z"
    generation: 1
    managedFields:
    - {apiVersion: iam.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:member': {}, 'f:resourceRef': {.: {}, 'f:apiVersion': {}, 'f:kind': {}, 'f:name': {}}, 'f:role': {}}}, manager: kustomize-controller, operation: Apply, time: "2026-12-22T06:44:22Z"}
    - {apiVersion: iam.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}}}, manager: cnrm-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:22Z"}
    name: orders-publisher
    namespace: payments
    resourceVersion: "242"
    uid: 4f5f3463-32ff-41b8-a372-3cf568ca0d9f
  spec:
    member: serviceAccount:checkout@shop-prod.iam.example
    resourceRef:
      apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
      kind: PubSubTopic
      name: orders
    role: roles/pubsub.publisher
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:44:20Z"
      message: reference PubSubTopic payments/orders is not ready
      reason: DependencyNotReady
      status: "False"
      type: Ready
    observedGeneration: 1
- apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  kind: PubSubTopic
  metadata:
    annotations:
      cnrm.cloud.google.com/management-conflict-prevention-policy: resource
    creationTimestamp: "2026-12-22T06:44:22Z"
    generation: 1
    managedFields:
    - {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:cnrm.cloud.google.com/management-conflict-prevention-policy': {}}}, 'f:spec': {.: {}, 'f:messageRetentionDuration': {}}}, manager: kustomize-controller, operation: Apply, time: "2026-12-22T06:44:22Z"}
    - {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}}}, manager: cnrm-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:44:22Z"}
    name: orders
    namespace: payments
    resourceVersion: "238"
    uid: fe27123a-28a6-41d0-b084-952647a790cd
  spec:
    messageRetentionDuration: 86400s
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:44:18Z"
      message: Update in progress
      reason: Updating
      status: "False"
      type: Ready
    observedGeneration: 1
- apiVersion: v1
  kind: Event
  metadata:
    name: orders.8b4270a1ed45465e
    namespace: payments
    uid: 4eebe2fd-a935-454a-9f00-fab05e442c48
    resourceVersion: "236"
    creationTimestamp: "2026-12-25T06:44:22Z"
    managedFields:
    - {manager: pubsubtopic-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:44:22Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: PubSubTopic
    namespace: payments
    name: orders
    uid: fe27123a-28a6-41d0-b084-952647a790cd
    apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  reason: Updating
  message: Update in progress
  source:
    component: pubsubtopic-controller
  firstTimestamp: "2026-12-25T04:02:18Z"
  lastTimestamp: "2026-12-25T06:44:18Z"
  count: 7
  type: Normal
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: orders.ab296f7d7fa9428e
    namespace: payments
    uid: 9930f202-6011-4027-bdc4-071047256647
    resourceVersion: "237"
    creationTimestamp: "2026-12-25T06:44:22Z"
    managedFields:
    - {manager: pubsubtopic-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:44:22Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: PubSubTopic
    namespace: payments
    name: orders
    uid: fe27123a-28a6-41d0-b084-952647a790cd
    apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  reason: UpToDate
  message: The resource is up to date
  source:
    component: pubsubtopic-controller
  firstTimestamp: "2026-12-25T04:02:24Z"
  lastTimestamp: "2026-12-25T06:17:24Z"
  count: 6
  type: Normal
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: orders-publisher.81b953b8ea4e4cdf
    namespace: payments
    uid: 6bde61be-2ede-4e57-80a5-c3d46143d64e
    resourceVersion: "241"
    creationTimestamp: "2026-12-25T06:44:22Z"
    managedFields:
    - {manager: iampolicymember-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:44:22Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: IAMPolicyMember
    namespace: payments
    name: orders-publisher
    uid: 4f5f3463-32ff-41b8-a372-3cf568ca0d9f
    apiVersion: iam.cnrm.cloud.google.com/v1beta1
  reason: DependencyNotReady
  message: reference PubSubTopic payments/orders is not ready
  source:
    component: iampolicymember-controller
  firstTimestamp: "2026-12-25T06:44:20Z"
  lastTimestamp: "2026-12-25T06:44:20Z"
  count: 1
  type: Warning
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Namespace
  metadata:
    name: payments
    uid: ae302dbc-9308-415d-ab2a-9623cdd9cbe5
    resourceVersion: "231"
    creationTimestamp: "2026-12-25T06:44:22Z"
    labels:
      kubernetes.io/metadata.name: payments
    managedFields:
    - {manager: tests, operation: Update, apiVersion: v1, time: "2026-12-25T06:44:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
