apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:45:37.299273Z"
serverVersion: v1.34.3
clientOffset:
  seconds: -0.189713716506958
  error: 0.4724619388580322
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
reads:
- {apiVersion: v1, kind: ReplicationController, coverage: complete, query: {namespace: shop, name: cart}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop, labels: app=cart}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=cart-sw665'}}
- {apiVersion: v1, kind: Node, coverage: complete, query: {}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {fields: spec.nodeName=worker-1}, found: [node-agents/cni-agent-5q6mw, shop/cart-ck76b]}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=cart-ck76b'}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: node-agents, name: cni-agent}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: reason=Preempted}}
attachments:
  question/v1:
    words:
    - rc/cart
    namespace: shop
    saved_default: default
items:
- apiVersion: v1
  kind: ReplicationController
  metadata:
    name: cart
    namespace: shop
    uid: e541c7b8-114c-40f6-86de-1d6f322df6ac
    resourceVersion: "255"
    generation: 1
    creationTimestamp: "2026-12-25T06:45:16Z"
    labels:
      app: cart
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}, 'f:resources': {'f:requests': {'f:cpu': {}}}}}, 'f:nodeSelector': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
  spec:
    replicas: 1
    selector:
      app: cart
    template:
      metadata:
        labels:
          app: cart
      spec:
        containers:
        - name: app
          image: registry.example/cart:5.0
          resources:
            requests:
              cpu: 1500m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        nodeSelector:
          kubernetes.io/hostname: worker-1
        securityContext: {}
        schedulerName: default-scheduler
  status:
    replicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: cart-ck76b
    generateName: cart-
    namespace: shop
    uid: 7a9a0364-b08d-4d82-8039-c1b5e461dc6c
    resourceVersion: "248"
    generation: 1
    creationTimestamp: "2026-12-25T06:45:16Z"
    labels:
      app: cart
    ownerReferences:
    - apiVersion: v1
      kind: ReplicationController
      name: cart
      uid: e541c7b8-114c-40f6-86de-1d6f322df6ac
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e541c7b8-114c-40f6-86de-1d6f322df6ac"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {.: {}, 'f:requests': {.: {}, 'f:cpu': {}}}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:nodeSelector': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"DisruptionTarget"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:message': {}, 'f:phase': {}, 'f:reason': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-w75w2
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
      image: registry.example/cart:5.0
      resources:
        requests:
          cpu: 1500m
      volumeMounts:
      - name: kube-api-access-w75w2
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    dnsPolicy: ClusterFirst
    nodeSelector:
      kubernetes.io/hostname: worker-1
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
    phase: Failed
    conditions:
    - type: DisruptionTarget
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: TerminationByKubelet
      message: Preempted in order to admit critical pod
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: PodFailed
    message: Preempted in order to admit critical pod
    reason: Preempting
    startTime: "2026-12-25T06:45:16Z"
    containerStatuses:
    - name: app
      state:
        terminated:
          exitCode: 143
          reason: Error
          startedAt: null
          finishedAt: "2026-12-25T06:45:16Z"
      lastState: {}
      ready: false
      restartCount: 0
      image: registry.example/cart:5.0
      imageID: ""
      started: false
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: cart-sw665
    generateName: cart-
    namespace: shop
    uid: 648efcb9-4029-4464-9bf3-f9a48dcc92bf
    resourceVersion: "256"
    generation: 1
    creationTimestamp: "2026-12-25T06:45:16Z"
    labels:
      app: cart
    ownerReferences:
    - apiVersion: v1
      kind: ReplicationController
      name: cart
      uid: e541c7b8-114c-40f6-86de-1d6f322df6ac
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e541c7b8-114c-40f6-86de-1d6f322df6ac"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {.: {}, 'f:requests': {.: {}, 'f:cpu': {}}}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:nodeSelector': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kube-scheduler, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"PodScheduled"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-cx9hc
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
      image: registry.example/cart:5.0
      resources:
        requests:
          cpu: 1500m
      volumeMounts:
      - name: kube-api-access-cx9hc
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    dnsPolicy: ClusterFirst
    nodeSelector:
      kubernetes.io/hostname: worker-1
    serviceAccountName: default
    serviceAccount: default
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
    - type: PodScheduled
      observedGeneration: 1
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.'
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    name: cni-agent-5q6mw
    generateName: cni-agent-
    namespace: node-agents
    uid: 38c45650-c805-4a67-aeee-8854f2e26209
    resourceVersion: "250"
    generation: 1
    creationTimestamp: "2026-12-25T06:45:16Z"
    labels:
      app: cni-agent
      controller-revision-hash: 77f4659969
      pod-template-generation: "1"
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: cni-agent
      uid: f0862da6-2af6-4606-a24c-fba51232ddc7
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:controller-revision-hash': {}, 'f:pod-template-generation': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f0862da6-2af6-4606-a24c-fba51232ddc7"}': {}}}, 'f:spec': {'f:affinity': {.: {}, 'f:nodeAffinity': {.: {}, 'f:requiredDuringSchedulingIgnoredDuringExecution': {}}}, 'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {.: {}, 'f:requests': {.: {}, 'f:cpu': {}}}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:nodeName': {}, 'f:nodeSelector': {}, 'f:priorityClassName': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}, 'f:tolerations': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PodScheduled"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-w8wqc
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
      image: registry.example/cni-agent:5.0
      resources:
        requests:
          cpu: "1"
      volumeMounts:
      - name: kube-api-access-w8wqc
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    dnsPolicy: ClusterFirst
    nodeSelector:
      kubernetes.io/hostname: worker-1
    serviceAccountName: default
    serviceAccount: default
    nodeName: worker-1
    securityContext: {}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - worker-1
    schedulerName: default-scheduler
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
    - key: node.kubernetes.io/disk-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/memory-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/pid-pressure
      operator: Exists
      effect: NoSchedule
    - key: node.kubernetes.io/unschedulable
      operator: Exists
      effect: NoSchedule
    priorityClassName: system-node-critical
    priority: 2000001000
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
  status:
    phase: Running
    conditions:
    - type: Initialized
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
    - type: Ready
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
    - type: ContainersReady
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T06:45:16Z"
    startTime: "2026-12-25T06:45:16Z"
    containerStatuses:
    - name: app
      state:
        running:
          startedAt: "2026-12-25T06:45:16Z"
      lastState: {}
      ready: true
      restartCount: 0
      image: registry.example/cni-agent:5.0
      imageID: ""
      started: true
    qosClass: Burstable
- apiVersion: v1
  kind: Event
  metadata:
    name: cart-ck76b.18f46c32ae0e666a
    namespace: shop
    uid: 3d71108c-d8a3-4152-aa01-4b337e51f589
    resourceVersion: "234"
    creationTimestamp: "2026-12-25T06:45:16Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: cart-ck76b
    uid: 7a9a0364-b08d-4d82-8039-c1b5e461dc6c
    apiVersion: v1
    resourceVersion: "230"
  reason: Scheduled
  message: Successfully assigned shop/cart-ck76b to worker-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T06:45:16.151975Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Event
  metadata:
    name: cart-ck76b.25e2fb2addda4b3e
    namespace: shop
    uid: 13d126fa-2638-47e1-9d47-f1232b34fa09
    resourceVersion: "247"
    creationTimestamp: "2026-12-25T06:45:16Z"
    managedFields:
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:source': {'f:component': {}, 'f:host': {}}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: cart-ck76b
    uid: 7a9a0364-b08d-4d82-8039-c1b5e461dc6c
    apiVersion: v1
  reason: Preempting
  message: Preempted in order to admit critical pod
  source:
    component: kubelet
    host: worker-1
  firstTimestamp: "2026-12-25T06:45:16Z"
  lastTimestamp: "2026-12-25T06:45:16Z"
  count: 1
  type: Warning
  eventTime: null
  reportingComponent: ""
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: cart-sw665.18f46c32c54fdda9
    namespace: shop
    uid: 27672880-b212-439b-a949-15b257b6224e
    resourceVersion: "252"
    creationTimestamp: "2026-12-25T06:45:16Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: cart-sw665
    uid: 648efcb9-4029-4464-9bf3-f9a48dcc92bf
    apiVersion: v1
    resourceVersion: "249"
  reason: FailedScheduling
  message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.'
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Warning
  eventTime: "2026-12-25T06:45:16.542177Z"
  action: Scheduling
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    uid: 647be8c9-342a-42d9-ac3a-71deafd8371f
    resourceVersion: "236"
    creationTimestamp: "2026-12-25T06:45:16Z"
    labels:
      beta.kubernetes.io/os: linux
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:node.alpha.kubernetes.io/ttl': {}}, 'f:labels': {'f:beta.kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/hostname': {}, 'f:kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:allocatable': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:capacity': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:conditions': {.: {}, 'k:{"type":"DiskPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"MemoryPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PIDPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
  spec: {}
  status:
    capacity:
      cpu: "2"
      memory: 32Gi
      pods: "110"
    allocatable:
      cpu: "2"
      memory: 32Gi
      pods: "110"
    conditions:
    - type: MemoryPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:45:16Z"
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: KubeletHasNoMemoryPressure
    - type: DiskPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:45:16Z"
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T06:45:16Z"
      lastTransitionTime: "2026-12-25T06:45:16Z"
      reason: KubeletHasNoPIDPressure
    - type: Ready
      status: "True"
      lastHeartbeatTime: "2026-12-25T06:45:16Z"
      lastTransitionTime: "2026-12-25T06:45:16Z"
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
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: cni-agent
    namespace: node-agents
    uid: f0862da6-2af6-4606-a24c-fba51232ddc7
    resourceVersion: "254"
    generation: 1
    creationTimestamp: "2026-12-25T06:45:16Z"
    annotations:
      deprecated.daemonset.template.generation: "1"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}, 'f:resources': {'f:requests': {'f:cpu': {}}}}}, 'f:nodeName': {}, 'f:nodeSelector': {}, 'f:priorityClassName': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T06:45:16Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:currentNumberScheduled': {}, 'f:desiredNumberScheduled': {}, 'f:numberAvailable': {}, 'f:numberReady': {}, 'f:observedGeneration': {}, 'f:updatedNumberScheduled': {}}}, subresource: status}
  spec:
    selector:
      matchLabels:
        app: cni-agent
    template:
      metadata:
        labels:
          app: cni-agent
      spec:
        containers:
        - name: app
          image: registry.example/cni-agent:5.0
          resources:
            requests:
              cpu: "1"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        nodeSelector:
          kubernetes.io/hostname: worker-1
        nodeName: worker-1
        securityContext: {}
        schedulerName: default-scheduler
        priorityClassName: system-node-critical
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 1
        maxSurge: 0
    revisionHistoryLimit: 10
  status:
    currentNumberScheduled: 1
    numberMisscheduled: 0
    desiredNumberScheduled: 1
    numberReady: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
    numberAvailable: 1
