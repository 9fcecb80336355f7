apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:09:19.795677Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.024713516235351562
  error: 0.028942584991455078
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
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: PersistentVolumeClaim, coverage: complete, query: {namespace: payments}}
- {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, coverage: complete, query: {namespace: payments}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, coverage: complete, query: {namespace: payments}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: payments}}
- {apiVersion: batch/v1, kind: Job, coverage: complete, query: {namespace: payments}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: payments}}
- {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMPolicyMember, coverage: complete, query: {namespace: payments}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, coverage: complete, query: {namespace: payments}}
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
    creationTimestamp: "2026-12-22T06:08:58Z"
    generation: 1
    managedFields:
    - {apiVersion: iam.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:member': {}, 'f:resourceRef': {.: {}, 'f:apiVersion': {}, 'f:kind': {}, 'f:name': {}}, 'f:role': {}}}, manager: kustomize-controller, operation: Apply, time: "2026-12-22T06:08:58Z"}
    - {apiVersion: iam.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}}}, manager: cnrm-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:08:58Z"}
    name: orders-publisher
    namespace: payments
    resourceVersion: "242"
    uid: 4195b330-a924-42ba-af55-efe398c710c0
  spec:
    member: serviceAccount:checkout@shop-prod.iam.example
    resourceRef:
      apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
      kind: PubSubTopic
      name: orders
    role: roles/pubsub.publisher
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:08:56Z"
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
    creationTimestamp: "2026-12-22T06:08:58Z"
    generation: 1
    managedFields:
    - {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:cnrm.cloud.google.com/management-conflict-prevention-policy': {}}}, 'f:spec': {.: {}, 'f:messageRetentionDuration': {}}}, manager: kustomize-controller, operation: Apply, time: "2026-12-22T06:08:58Z"}
    - {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {}, 'f:observedGeneration': {}}}, manager: cnrm-controller-manager, operation: Update, subresource: status, time: "2026-12-25T06:08:58Z"}
    name: orders
    namespace: payments
    resourceVersion: "238"
    uid: 8bf1bb49-230b-41a6-8365-cb1529b9319f
  spec:
    messageRetentionDuration: 86400s
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T06:08:54Z"
      message: Update in progress
      reason: Updating
      status: "False"
      type: Ready
    observedGeneration: 1
- apiVersion: v1
  kind: Event
  metadata:
    name: orders.014523bb2dd34f83
    namespace: payments
    uid: 79c8c574-b704-459e-b253-6d83054fa27d
    resourceVersion: "236"
    creationTimestamp: "2026-12-25T06:08:58Z"
    managedFields:
    - {manager: pubsubtopic-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:58Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: PubSubTopic
    namespace: payments
    name: orders
    uid: 8bf1bb49-230b-41a6-8365-cb1529b9319f
    apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  reason: Updating
  message: Update in progress
  source:
    component: pubsubtopic-controller
  firstTimestamp: "2026-12-25T03:26:54Z"
  lastTimestamp: "2026-12-25T06:08:54Z"
  count: 7
  type: Normal
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: orders.2874398717c34ff1
    namespace: payments
    uid: 08a5872a-e848-48c1-ae26-5dbe9b996396
    resourceVersion: "237"
    creationTimestamp: "2026-12-25T06:08:58Z"
    managedFields:
    - {manager: pubsubtopic-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:58Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: PubSubTopic
    namespace: payments
    name: orders
    uid: 8bf1bb49-230b-41a6-8365-cb1529b9319f
    apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  reason: UpToDate
  message: The resource is up to date
  source:
    component: pubsubtopic-controller
  firstTimestamp: "2026-12-25T03:27:00Z"
  lastTimestamp: "2026-12-25T05:42:00Z"
  count: 6
  type: Normal
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: orders-publisher.f448993e56b049db
    namespace: payments
    uid: 74532bd2-aa6d-41c2-82f4-0041f43cfe46
    resourceVersion: "241"
    creationTimestamp: "2026-12-25T06:08:58Z"
    managedFields:
    - {manager: iampolicymember-controller, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:58Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: IAMPolicyMember
    namespace: payments
    name: orders-publisher
    uid: 4195b330-a924-42ba-af55-efe398c710c0
    apiVersion: iam.cnrm.cloud.google.com/v1beta1
  reason: DependencyNotReady
  message: reference PubSubTopic payments/orders is not ready
  source:
    component: iampolicymember-controller
  firstTimestamp: "2026-12-25T06:08:56Z"
  lastTimestamp: "2026-12-25T06:08:56Z"
  count: 1
  type: Warning
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Namespace
  metadata:
    name: payments
    uid: 1ac6421b-159d-4d15-a6e2-26e71a212e76
    resourceVersion: "231"
    creationTimestamp: "2026-12-25T06:08:58Z"
    labels:
      kubernetes.io/metadata.name: payments
    managedFields:
    - {manager: tests, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:58Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
