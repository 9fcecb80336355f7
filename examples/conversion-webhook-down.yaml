apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:08:48.266310Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.1818227767944336
  error: 0.3985668420791626
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
  - {group: watch.fernlab.example, version: v1, kind: UptimeCheck, plural: uptimechecks, namespaced: true, singular: uptimecheck, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
  - {group: watch.fernlab.example, version: v1alpha1, kind: UptimeCheck, plural: uptimechecks, namespaced: true, singular: uptimecheck, shortNames: [], categories: [], hasStatus: true, verbs: [get, list, watch]}
reads:
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, labels: app=checkout-prober}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: shop, name: checkout-prober-5b5db84fdc}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: shop, name: checkout-prober}}
- {apiVersion: watch.fernlab.example/v1, kind: UptimeCheck, coverage: complete, query: {namespace: shop, name: checkout}}
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, coverage: complete, query: {name: uptimechecks.watch.fernlab.example}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: probe-system, name: uptime-webhook}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: probe-system, labels: app=uptime-webhook}}
- {apiVersion: v1, kind: Node, coverage: complete, query: {name: worker-1}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: probe-system, fields: 'involvedObject.kind=Pod,involvedObject.name=uptime-webhook-64bfb7fb48-dcww5'}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: probe-system, name: uptime-webhook-64bfb7fb48}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: probe-system, name: uptime-webhook}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-prober-5b5db84fdc-klvr8'}}
probes:
- {apiVersion: watch.fernlab.example/v1, kind: UptimeCheck, answer: {status: 500, message: 'conversion webhook for watch.fernlab.example/v1alpha1, Kind=UptimeCheck failed: Post "https://uptime-webhook.probe-system.svc:443/convert?timeout=30s": no endpoints available for service "uptime-webhook"'}}
attachments:
  question/v1:
    words:
    - pods
    namespace: shop
    labels: app=checkout-prober
    saved_default: default
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: checkout-prober-5b5db84fdc-klvr8
    generateName: checkout-prober-5b5db84fdc-
    namespace: shop
    uid: 53fe08dc-5a5b-46f0-8a40-3a826fd44cee
    resourceVersion: "272"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:23Z"
    labels:
      app: checkout-prober
      pod-template-hash: 5b5db84fdc
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-prober-5b5db84fdc
      uid: 24ff41e4-3a78-4e60-ac46-b8073104c18d
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"24ff41e4-3a78-4e60-ac46-b8073104c18d"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-f6hr2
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
      image: registry.example/checkout-prober:3.1
      resources: {}
      volumeMounts:
      - name: kube-api-access-f6hr2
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
      lastTransitionTime: "2026-12-25T06:08:23Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:23Z"
    - type: Ready
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:23Z"
    - type: ContainersReady
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:23Z"
    startTime: "2026-12-25T06:08:23Z"
    containerStatuses:
    - name: app
      state:
        running:
          startedAt: "2026-12-25T06:08:23Z"
      lastState: {}
      ready: true
      restartCount: 0
      image: registry.example/checkout-prober:3.1
      imageID: ""
      started: true
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: uptime-webhook-64bfb7fb48-dcww5
    generateName: uptime-webhook-64bfb7fb48-
    namespace: probe-system
    uid: 9bb7102e-3d32-4b6a-9cf7-1511d3278a5b
    resourceVersion: "247"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:22Z"
    labels:
      app: uptime-webhook
      pod-template-hash: 64bfb7fb48
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: uptime-webhook-64bfb7fb48
      uid: 2efd5dcc-85b7-4a29-a8c1-d3129af52363
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"2efd5dcc-85b7-4a29-a8c1-d3129af52363"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-vbtvd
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
      image: registry.example/uptime-webhook:1.4.2
      resources: {}
      volumeMounts:
      - name: kube-api-access-vbtvd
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
    phase: Pending
    conditions:
    - type: Initialized
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:22Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:22Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T06:08:22Z"
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: ImagePullBackOff
          message: 'Back-off pulling image "registry.example/uptime-webhook:1.4.2": manifest unknown'
      lastState: {}
      ready: false
      restartCount: 0
      image: registry.example/uptime-webhook:1.4.2
      imageID: ""
    qosClass: BestEffort
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-prober-5b5db84fdc
    namespace: shop
    uid: 24ff41e4-3a78-4e60-ac46-b8073104c18d
    resourceVersion: "273"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:23Z"
    labels:
      app: checkout-prober
      pod-template-hash: 5b5db84fdc
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: checkout-prober
      uid: e845fd5c-6650-48fd-9bb4-2db24ccbb952
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e845fd5c-6650-48fd-9bb4-2db24ccbb952"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:availableReplicas': {}, 'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: checkout-prober
        pod-template-hash: 5b5db84fdc
    template:
      metadata:
        labels:
          app: checkout-prober
          pod-template-hash: 5b5db84fdc
      spec:
        containers:
        - name: app
          image: registry.example/checkout-prober:3.1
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
    replicas: 1
    fullyLabeledReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    observedGeneration: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: uptime-webhook-64bfb7fb48
    namespace: probe-system
    uid: 2efd5dcc-85b7-4a29-a8c1-d3129af52363
    resourceVersion: "245"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:22Z"
    labels:
      app: uptime-webhook
      pod-template-hash: 64bfb7fb48
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: uptime-webhook
      uid: 693abc33-5dde-47e7-a0c3-2be467eeb1fb
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"693abc33-5dde-47e7-a0c3-2be467eeb1fb"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: uptime-webhook
        pod-template-hash: 64bfb7fb48
    template:
      metadata:
        labels:
          app: uptime-webhook
          pod-template-hash: 64bfb7fb48
      spec:
        containers:
        - name: app
          image: registry.example/uptime-webhook:1.4.2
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
    replicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout-prober
    namespace: shop
    uid: e845fd5c-6650-48fd-9bb4-2db24ccbb952
    resourceVersion: "274"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:23Z"
    labels:
      app: checkout-prober
    annotations:
      deployment.kubernetes.io/revision: "1"
    ownerReferences:
    - apiVersion: watch.fernlab.example/v1alpha1
      kind: UptimeCheck
      name: checkout
      uid: e88654ef-42f9-4a03-8176-14c86d66e434
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}, 'f:ownerReferences': {'k:{"uid":"e88654ef-42f9-4a03-8176-14c86d66e434"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: checkout-prober
    template:
      metadata:
        labels:
          app: checkout-prober
      spec:
        containers:
        - name: app
          image: registry.example/checkout-prober:3.1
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
      lastUpdateTime: "2026-12-25T06:08:23Z"
      lastTransitionTime: "2026-12-25T06:08:23Z"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T06:08:23Z"
      lastTransitionTime: "2026-12-25T06:08:23Z"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "checkout-prober-5b5db84fdc" has successfully progressed.
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: uptime-webhook
    namespace: probe-system
    uid: 693abc33-5dde-47e7-a0c3-2be467eeb1fb
    resourceVersion: "246"
    generation: 1
    creationTimestamp: "2026-12-25T06:08:22Z"
    labels:
      app: uptime-webhook
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: uptime-webhook
    template:
      metadata:
        labels:
          app: uptime-webhook
      spec:
        containers:
        - name: app
          image: registry.example/uptime-webhook:1.4.2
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
    unavailableReplicas: 1
    conditions:
    - type: Available
      status: "False"
      lastUpdateTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: ReplicaSetUpdated
      message: ReplicaSet "uptime-webhook-64bfb7fb48" is progressing.
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: uptimechecks.watch.fernlab.example
    uid: ba57e6a4-e017-4091-8044-40df1385177e
    resourceVersion: "284"
    generation: 2
    creationTimestamp: "2026-12-25T06:08:22Z"
    managedFields:
    - {manager: tests, operation: Apply, apiVersion: apiextensions.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: helm, operation: Apply, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: kube-apiserver, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:acceptedNames': {'f:kind': {}, 'f:listKind': {}, 'f:plural': {}, 'f:singular': {}}, 'f:conditions': {'k:{"type":"Established"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"NamesAccepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
    - {manager: helm, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:08:24Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:conversion': {'f:strategy': {}, 'f:webhook': {.: {}, 'f:clientConfig': {.: {}, 'f:service': {.: {}, 'f:name': {}, 'f:namespace': {}, 'f:path': {}, 'f:port': {}}}, 'f:conversionReviewVersions': {}}}}}}
  spec:
    group: watch.fernlab.example
    names:
      plural: uptimechecks
      singular: uptimecheck
      kind: UptimeCheck
      listKind: UptimeCheckList
    scope: Namespaced
    versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
      subresources:
        status: {}
    - name: v1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
      subresources:
        status: {}
    conversion:
      strategy: Webhook
      webhook:
        clientConfig:
          service:
            namespace: probe-system
            name: uptime-webhook
            path: /convert
            port: 443
        conversionReviewVersions:
        - v1
  status:
    conditions:
    - type: NamesAccepted
      status: "True"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: NoConflicts
      message: no conflicts found
    - type: Established
      status: "True"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: InitialNamesAccepted
      message: the initial names have been accepted
    acceptedNames:
      plural: uptimechecks
      singular: uptimecheck
      kind: UptimeCheck
      listKind: UptimeCheckList
    storedVersions:
    - v1alpha1
- apiVersion: v1
  kind: Service
  metadata:
    name: uptime-webhook
    namespace: probe-system
    uid: 55c7b272-b70a-4c53-9b54-7a6623fd1e1b
    resourceVersion: "250"
    creationTimestamp: "2026-12-25T06:08:22Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:ports': {'k:{"port":443,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - name: https
      protocol: TCP
      port: 443
      targetPort: 9443
    selector:
      app: uptime-webhook
    clusterIP: 10.0.0.193
    clusterIPs:
    - 10.0.0.193
    type: ClusterIP
    sessionAffinity: None
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Cluster
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    uid: 2ad56881-2861-486c-a673-d7cf71824e4c
    resourceVersion: "248"
    creationTimestamp: "2026-12-25T06:08:22Z"
    labels:
      beta.kubernetes.io/os: linux
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:node.alpha.kubernetes.io/ttl': {}}, 'f:labels': {'f:beta.kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/hostname': {}, 'f:kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:allocatable': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:capacity': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:conditions': {.: {}, 'k:{"type":"DiskPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"MemoryPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PIDPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
  spec: {}
  status:
    capacity:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
    conditions:
    - type: MemoryPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: KubeletHasNoMemoryPressure
    - type: DiskPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: KubeletHasNoPIDPressure
    - type: Ready
      status: "True"
      lastHeartbeatTime: "2026-12-25T06:08:22Z"
      lastTransitionTime: "2026-12-25T06:08:22Z"
      reason: KubeletReady
      message: kubelet is posting ready status
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      machineID: ""
      systemUUID: ""
      bootID: ""
      kernelVersion: ""
      osImage: ""
      containerRuntimeVersion: ""
      kubeletVersion: ""
      kubeProxyVersion: ""
      operatingSystem: ""
      architecture: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: uptime-webhook-64bfb7fb48-dcww5.18f46a2f47096483
    namespace: probe-system
    uid: c257e0a5-cb7e-4bea-856c-3f85f6cd43b4
    resourceVersion: "244"
    creationTimestamp: "2026-12-25T06:08:22Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:08:22Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: probe-system
    name: uptime-webhook-64bfb7fb48-dcww5
    uid: 9bb7102e-3d32-4b6a-9cf7-1511d3278a5b
    apiVersion: v1
    resourceVersion: "239"
  reason: Scheduled
  message: Successfully assigned probe-system/uptime-webhook-64bfb7fb48-dcww5 to worker-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T06:08:22.515429Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-prober-5b5db84fdc-klvr8.18f46a2f705ef665
    namespace: shop
    uid: 87f13079-5de7-4715-baa3-17edd50d5abb
    resourceVersion: "268"
    creationTimestamp: "2026-12-25T06:08:23Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:08:23Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-prober-5b5db84fdc-klvr8
    uid: 53fe08dc-5a5b-46f0-8a40-3a826fd44cee
    apiVersion: v1
    resourceVersion: "262"
  reason: Scheduled
  message: Successfully assigned shop/checkout-prober-5b5db84fdc-klvr8 to worker-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T06:08:23.208917Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
