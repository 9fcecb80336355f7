apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:40:51.621013Z"
serverVersion: v1.34.3
clientOffset:
  seconds: 0.13321447372436523
  error: 0.4713442325592041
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
attachments:
  question/v1:
    words:
    - deployment/checkout
    namespace: shop
    saved_default: default
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    uid: b4691dba-fbe4-4498-b0b1-39c444d422fb
    resourceVersion: "261"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
    labels:
      app: checkout
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"ReplicaFailure"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:unavailableReplicas': {}}}, subresource: status}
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
      lastUpdateTime: "2026-12-25T06:40:30Z"
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: NewReplicaSetCreated
      message: Created new replica set "checkout-df97cf977"
    - type: Available
      status: "False"
      lastUpdateTime: "2026-12-25T06:40:30Z"
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: ReplicaFailure
      status: "True"
      lastUpdateTime: "2026-12-25T06:40:30Z"
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: env-injector
    namespace: platform
    uid: 32325fea-cd7e-40d0-917c-42e3e5842f3f
    resourceVersion: "246"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
    labels:
      app: env-injector
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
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
      lastUpdateTime: "2026-12-25T06:40:30Z"
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T06:40:30Z"
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "env-injector-75494c64d4" has successfully progressed.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-df97cf977
    namespace: shop
    uid: ef065acd-f87d-46f9-9213-0fc75fcdefe7
    resourceVersion: "257"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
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
      uid: b4691dba-fbe4-4498-b0b1-39c444d422fb
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"b4691dba-fbe4-4498-b0b1-39c444d422fb"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"ReplicaFailure"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}}}, subresource: status}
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
      lastTransitionTime: "2026-12-25T06:40:30Z"
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
- apiVersion: v1
  kind: Pod
  metadata:
    name: env-injector-75494c64d4-b6qps
    generateName: env-injector-75494c64d4-
    namespace: platform
    uid: d06e1a32-47a5-4452-8e92-768bbb59a0d7
    resourceVersion: "244"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
    labels:
      app: env-injector
      pod-template-hash: 75494c64d4
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: env-injector-75494c64d4
      uid: eefaf674-0c15-4f71-bbf6-530cec0d40fd
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"eefaf674-0c15-4f71-bbf6-530cec0d40fd"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-xf5qd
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
      - name: kube-api-access-xf5qd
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
      lastTransitionTime: "2026-12-25T06:40:30Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:40:30Z"
    - type: Ready
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:40:30Z"
    - type: ContainersReady
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:40:30Z"
    startTime: "2026-12-25T06:40:30Z"
    containerStatuses:
    - name: app
      state:
        running:
          startedAt: "2026-12-25T06:40:30Z"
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
    name: checkout-df97cf977.18f46bf046524fd0
    namespace: shop
    uid: f5460f8a-5967-46b4-986c-c7e587ecd904
    resourceVersion: "298"
    creationTimestamp: "2026-12-25T06:40:30Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:40:51Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: ef065acd-f87d-46f9-9213-0fc75fcdefe7
    apiVersion: apps/v1
    resourceVersion: "254"
  reason: FailedCreate
  message: 'Error creating: Internal error occurred: failed calling webhook "env.platform.example": failed to call webhook: Post "https://env-injector.platform.svc:443/mutate?timeout=10s": no endpoints available for service "env-injector"'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T06:40:30Z"
  lastTimestamp: "2026-12-25T06:40:51Z"
  count: 13
  type: Warning
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: env-injector
    uid: ec960607-d7a7-4c36-b7b8-b1ea7c617744
    resourceVersion: "252"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: admissionregistration.k8s.io/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:webhooks': {'k:{"name":"env.platform.example"}': {.: {}, 'f:admissionReviewVersions': {}, 'f:clientConfig': {'f:service': {'f:name': {}, 'f:namespace': {}, 'f:path': {}}}, 'f:name': {}, 'f:namespaceSelector': {}, 'f:rules': {}, 'f:sideEffects': {}}}}}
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
    uid: bd3307b4-b955-4d69-9945-acb1a0839cd0
    resourceVersion: "248"
    creationTimestamp: "2026-12-25T06:40:30Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:ports': {'k:{"port":443,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - name: https
      protocol: TCP
      port: 443
      targetPort: 9443
    selector:
      app: env-injecter
    clusterIP: 10.0.0.240
    clusterIPs:
    - 10.0.0.240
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
    name: env-injector-q26jr
    generateName: env-injector-
    namespace: platform
    uid: f7cbc4fe-7e9c-4bb3-9301-191643f0fc04
    resourceVersion: "249"
    generation: 1
    creationTimestamp: "2026-12-25T06:40:30Z"
    labels:
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      kubernetes.io/service-name: env-injector
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-25T06:40:30Z"
    ownerReferences:
    - apiVersion: v1
      kind: Service
      name: env-injector
      uid: bd3307b4-b955-4d69-9945-acb1a0839cd0
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: discovery.k8s.io/v1, time: "2026-12-25T06:40:30Z", fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bd3307b4-b955-4d69-9945-acb1a0839cd0"}': {}}}}}
  addressType: IPv4
  endpoints: null
  ports: null
