apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:44:16.060989Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.37859439849853516
  error: 0.40679383277893066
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
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: probe-system, fields: 'involvedObject.kind=Pod,involvedObject.name=uptime-webhook-64bfb7fb48-r4fkl'}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: probe-system, name: uptime-webhook-64bfb7fb48}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: probe-system, name: uptime-webhook}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-prober-5b5db84fdc-nn24l'}}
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
    name: checkout-prober-5b5db84fdc-nn24l
    generateName: checkout-prober-5b5db84fdc-
    namespace: shop
    uid: 39667ce9-3075-4e61-af56-f600dca3142c
    resourceVersion: "272"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
    labels:
      app: checkout-prober
      pod-template-hash: 5b5db84fdc
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-prober-5b5db84fdc
      uid: a797fcd6-9aa4-4254-9831-e6991cf6b640
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a797fcd6-9aa4-4254-9831-e6991cf6b640"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-ckp8c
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
      - name: kube-api-access-ckp8c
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
      lastTransitionTime: "2026-12-25T06:43:52Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
    - type: Ready
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
    - type: ContainersReady
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
    startTime: "2026-12-25T06:43:52Z"
    containerStatuses:
    - name: app
      state:
        running:
          startedAt: "2026-12-25T06:43:52Z"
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
    name: uptime-webhook-64bfb7fb48-r4fkl
    generateName: uptime-webhook-64bfb7fb48-
    namespace: probe-system
    uid: b9c6ff1b-508f-40d5-a808-83013ba13c73
    resourceVersion: "248"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
    labels:
      app: uptime-webhook
      pod-template-hash: 64bfb7fb48
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: uptime-webhook-64bfb7fb48
      uid: fd5598a4-28a3-417a-80f7-06d28a175c53
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"fd5598a4-28a3-417a-80f7-06d28a175c53"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-d8wm2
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
      - name: kube-api-access-d8wm2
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
      lastTransitionTime: "2026-12-25T06:43:52Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T06:43:52Z"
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
    uid: a797fcd6-9aa4-4254-9831-e6991cf6b640
    resourceVersion: "273"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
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
      uid: 7171960b-182f-40b9-bd14-f39437616ea2
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7171960b-182f-40b9-bd14-f39437616ea2"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:availableReplicas': {}, 'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}}}, subresource: status}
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
    uid: fd5598a4-28a3-417a-80f7-06d28a175c53
    resourceVersion: "245"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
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
      uid: f3cfe320-a2b5-400d-bd91-9923a9a5bc1c
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f3cfe320-a2b5-400d-bd91-9923a9a5bc1c"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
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
    uid: 7171960b-182f-40b9-bd14-f39437616ea2
    resourceVersion: "274"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
    labels:
      app: checkout-prober
    annotations:
      deployment.kubernetes.io/revision: "1"
    ownerReferences:
    - apiVersion: watch.fernlab.example/v1alpha1
      kind: UptimeCheck
      name: checkout
      uid: 56f53a4d-4b97-43a5-b7e3-ef082c00c8b1
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}, 'f:ownerReferences': {'k:{"uid":"56f53a4d-4b97-43a5-b7e3-ef082c00c8b1"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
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
      lastUpdateTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "checkout-prober-5b5db84fdc" has successfully progressed.
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: uptime-webhook
    namespace: probe-system
    uid: f3cfe320-a2b5-400d-bd91-9923a9a5bc1c
    resourceVersion: "247"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:52Z"
    labels:
      app: uptime-webhook
    annotations:
      deployment.kubernetes.io/revision: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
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
      lastUpdateTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: ReplicaSetUpdated
      message: ReplicaSet "uptime-webhook-64bfb7fb48" is progressing.
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: uptimechecks.watch.fernlab.example
    uid: 9e580f3e-52e2-4444-95c3-f8a5aaf353f2
    resourceVersion: "283"
    generation: 2
    creationTimestamp: "2026-12-25T06:43:51Z"
    managedFields:
    - {manager: tests, operation: Apply, apiVersion: apiextensions.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: helm, operation: Apply, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:43:51Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: kube-apiserver, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:43:51Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:acceptedNames': {'f:kind': {}, 'f:listKind': {}, 'f:plural': {}, 'f:singular': {}}, 'f:conditions': {'k:{"type":"Established"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"NamesAccepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
    - {manager: helm, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:43:53Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:conversion': {'f:strategy': {}, 'f:webhook': {.: {}, 'f:clientConfig': {.: {}, 'f:service': {.: {}, 'f:name': {}, 'f:namespace': {}, 'f:path': {}, 'f:port': {}}}, 'f:conversionReviewVersions': {}}}}}}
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
      lastTransitionTime: "2026-12-25T06:43:51Z"
      reason: NoConflicts
      message: no conflicts found
    - type: Established
      status: "True"
      lastTransitionTime: "2026-12-25T06:43:51Z"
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
    uid: 425ce286-fc2a-4f03-aee2-c6218d7904f8
    resourceVersion: "250"
    creationTimestamp: "2026-12-25T06:43:52Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:ports': {'k:{"port":443,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - name: https
      protocol: TCP
      port: 443
      targetPort: 9443
    selector:
      app: uptime-webhook
    clusterIP: 10.0.0.246
    clusterIPs:
    - 10.0.0.246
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
    uid: 11ada256-ded4-47f2-a985-e8a35123b1b1
    resourceVersion: "240"
    creationTimestamp: "2026-12-25T06:43:52Z"
    labels:
      beta.kubernetes.io/os: linux
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:node.alpha.kubernetes.io/ttl': {}}, 'f:labels': {'f:beta.kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/hostname': {}, 'f:kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:allocatable': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:capacity': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:conditions': {.: {}, 'k:{"type":"DiskPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"MemoryPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PIDPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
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
      lastHeartbeatTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: KubeletHasNoMemoryPressure
    - type: DiskPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
      reason: KubeletHasNoPIDPressure
    - type: Ready
      status: "True"
      lastHeartbeatTime: "2026-12-25T06:43:52Z"
      lastTransitionTime: "2026-12-25T06:43:52Z"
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
    name: uptime-webhook-64bfb7fb48-r4fkl.18f46c1f2ee16287
    namespace: probe-system
    uid: e9cd1684-dc33-4659-b395-92d19e753622
    resourceVersion: "244"
    creationTimestamp: "2026-12-25T06:43:52Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: probe-system
    name: uptime-webhook-64bfb7fb48-r4fkl
    uid: b9c6ff1b-508f-40d5-a808-83013ba13c73
    apiVersion: v1
    resourceVersion: "237"
  reason: Scheduled
  message: Successfully assigned probe-system/uptime-webhook-64bfb7fb48-r4fkl to worker-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T06:43:52.413963Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-prober-5b5db84fdc-nn24l.18f46c1f4059307c
    namespace: shop
    uid: 9228d6a3-0fbf-453a-b0f1-a8039e250a3a
    resourceVersion: "268"
    creationTimestamp: "2026-12-25T06:43:52Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:43:52Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-prober-5b5db84fdc-nn24l
    uid: 39667ce9-3075-4e61-af56-f600dca3142c
    apiVersion: v1
    resourceVersion: "264"
  reason: Scheduled
  message: Successfully assigned shop/checkout-prober-5b5db84fdc-nn24l to worker-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T06:43:52.707035Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
