apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T05:45:00.413956Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.0218350887298584
  error: 0.4054739475250244
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
reads:
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: shop, name: checkout}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: shop, labels: app=checkout}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, labels: 'app=checkout,pod-template-hash=df97cf977'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=ReplicaSet,involvedObject.name=checkout-df97cf977'}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, coverage: complete, query: {}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: platform, name: env-injector}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: platform, labels: app=env-injecter}}
- {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, coverage: complete, query: {namespace: platform, labels: kubernetes.io/service-name=env-injector}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: platform}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: complete, query: {namespace: platform}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: platform}}
- {apiVersion: v1, kind: ReplicationController, coverage: complete, query: {namespace: platform}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: platform}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, labels: app=checkout}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Deployment,involvedObject.name=checkout'}}
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    uid: acbf92aa-00c3-4039-8108-a37b40535951
    resourceVersion: "262"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    labels:
      app: checkout
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"ReplicaFailure"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:unavailableReplicas': {}}}, subresource: status}
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: checkout
    template:
      metadata:
        labels:
          app: checkout
      spec:
        containers:
        - name: app
          image: registry.example/checkout:2.8.0
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    unavailableReplicas: 3
    conditions:
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T05:44:36Z"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: NewReplicaSetCreated
      message: Created new replica set "checkout-df97cf977"
    - type: Available
      status: "False"
      lastUpdateTime: "2026-12-25T05:44:36Z"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: ReplicaFailure
      status: "True"
      lastUpdateTime: "2026-12-25T05:44:36Z"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: env-injector
    namespace: platform
    uid: 1c2798f2-e795-4c24-9ce5-227c10698ea7
    resourceVersion: "248"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    labels:
      app: env-injector
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: env-injector
    template:
      metadata:
        labels:
          app: env-injector
      spec:
        containers:
        - name: app
          image: registry.example/env-injector:1.4.2
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    conditions:
    - type: Available
      status: "True"
      lastUpdateTime: "2026-12-25T05:44:36Z"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T05:44:36Z"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "env-injector-75494c64d4" has successfully progressed.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-df97cf977
    namespace: shop
    uid: d12d4066-413f-475d-8cdc-36037bcea227
    resourceVersion: "260"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "1"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: checkout
      uid: acbf92aa-00c3-4039-8108-a37b40535951
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"acbf92aa-00c3-4039-8108-a37b40535951"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"ReplicaFailure"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}}}, subresource: status}
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: checkout
        pod-template-hash: df97cf977
    template:
      metadata:
        labels:
          app: checkout
          pod-template-hash: df97cf977
      spec:
        containers:
        - name: app
          image: registry.example/checkout:2.8.0
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
  status:
    replicas: 0
    observedGeneration: 1
    conditions:
    - type: ReplicaFailure
      status: "True"
      lastTransitionTime: "2026-12-25T05:44:36Z"
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
- apiVersion: v1
  kind: Pod
  metadata:
    name: env-injector-75494c64d4-lxqg6
    generateName: env-injector-75494c64d4-
    namespace: platform
    uid: e10f250b-949d-492f-8356-3e87bc3a029e
    resourceVersion: "243"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    labels:
      app: env-injector
      pod-template-hash: 75494c64d4
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: env-injector-75494c64d4
      uid: f0deaeff-225a-43e8-9a05-f35ebb533fd8
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f0deaeff-225a-43e8-9a05-f35ebb533fd8"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-h2dd9
      projected:
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            name: kube-root-ca.crt
            items:
            - key: ca.crt
              path: ca.crt
        - downwardAPI:
            items:
            - path: namespace
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
        defaultMode: 420
    containers:
    - name: app
      image: registry.example/env-injector:1.4.2
      resources: {}
      volumeMounts:
      - name: kube-api-access-h2dd9
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    dnsPolicy: ClusterFirst
    serviceAccountName: default
    serviceAccount: default
    nodeName: worker-1
    securityContext: {}
    schedulerName: default-scheduler
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 300
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 300
    priority: 0
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
  status:
    phase: Running
    conditions:
    - type: Initialized
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T05:44:36Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T05:44:36Z"
    - type: Ready
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T05:44:36Z"
    - type: ContainersReady
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T05:44:36Z"
    startTime: "2026-12-25T05:44:36Z"
    containerStatuses:
    - name: app
      state:
        running:
          startedAt: "2026-12-25T05:44:36Z"
      lastState: {}
      ready: true
      restartCount: 0
      image: registry.example/env-injector:1.4.2
      imageID: ""
      started: true
    qosClass: BestEffort
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977.18f468e35ab67558
    namespace: shop
    uid: 32909e46-48bd-4df5-b75c-e8517491f4e0
    resourceVersion: "301"
    creationTimestamp: "2026-12-25T05:44:36Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T05:44:57Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: d12d4066-413f-475d-8cdc-36037bcea227
    apiVersion: apps/v1
    resourceVersion: "256"
  reason: FailedCreate
  message: 'Error creating: Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T05:44:36Z"
  lastTimestamp: "2026-12-25T05:44:57Z"
  count: 13
  type: Warning
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f468e35968ddd7
    namespace: shop
    uid: 8f243120-7ada-4d0e-b566-3b0a1065266f
    resourceVersion: "258"
    creationTimestamp: "2026-12-25T05:44:36Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: acbf92aa-00c3-4039-8108-a37b40535951
    apiVersion: apps/v1
    resourceVersion: "255"
  reason: ScalingReplicaSet
  message: Scaled up replica set checkout-df97cf977 from 0 to 3
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T05:44:36Z"
  lastTimestamp: "2026-12-25T05:44:36Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: env-injector
    uid: d818405d-7a0a-4b2f-9963-57ba8b812fff
    resourceVersion: "253"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: admissionregistration.k8s.io/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:webhooks': {'k:{"name":"env.platform.example"}': {.: {}, 'f:admissionReviewVersions': {}, 'f:clientConfig': {'f:service': {'f:name': {}, 'f:namespace': {}, 'f:path': {}}}, 'f:name': {}, 'f:namespaceSelector': {}, 'f:rules': {}, 'f:sideEffects': {}}}}}
  webhooks:
  - name: env.platform.example
    clientConfig:
      service:
        namespace: platform
        name: env-injector
        path: /mutate
        port: 443
    rules:
    - operations:
      - CREATE
      apiGroups:
      - ""
      apiVersions:
      - v1
      resources:
      - pods
      scope: "*"
    failurePolicy: Fail
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: shop
    objectSelector: {}
    sideEffects: None
    timeoutSeconds: 10
    admissionReviewVersions:
    - v1
    reinvocationPolicy: Never
- apiVersion: v1
  kind: Service
  metadata:
    name: env-injector
    namespace: platform
    uid: 25874710-e227-4b69-a816-72c87c922ef1
    resourceVersion: "250"
    creationTimestamp: "2026-12-25T05:44:36Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:ports': {'k:{"port":443,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - name: https
      protocol: TCP
      port: 443
      targetPort: 9443
    selector:
      app: env-injecter
    clusterIP: 10.0.0.190
    clusterIPs:
    - 10.0.0.190
    type: ClusterIP
    sessionAffinity: None
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Cluster
  status:
    loadBalancer: {}
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata:
    name: env-injector-6sbf8
    generateName: env-injector-
    namespace: platform
    uid: 11690560-5b53-4e5a-8f37-4349077ecc92
    resourceVersion: "251"
    generation: 1
    creationTimestamp: "2026-12-25T05:44:36Z"
    labels:
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      kubernetes.io/service-name: env-injector
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-25T05:44:36Z"
    ownerReferences:
    - apiVersion: v1
      kind: Service
      name: env-injector
      uid: 25874710-e227-4b69-a816-72c87c922ef1
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: discovery.k8s.io/v1, time: "2026-12-25T05:44:36Z", fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"25874710-e227-4b69-a816-72c87c922ef1"}': {}}}}}
  addressType: IPv4
  endpoints: null
  ports: null
