apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T19:52:23.052387Z"
clusterName: prod
serverVersion: v1.34.3
clientOffset:
  seconds: -0.0018389225006103516
  error: 0.018738985061645508
defaultNamespace: shop
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
reads:
- {apiVersion: v1, kind: PersistentVolumeClaim, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: ReplicationController, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: ResourceQuota, coverage: complete, query: {namespace: shop}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: batch/v1, kind: CronJob, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, coverage: complete, query: {namespace: shop}}
- {apiVersion: batch/v1, kind: Job, coverage: complete, query: {namespace: shop}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, coverage: complete, query: {namespace: shop}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-df97cf977-hrvwf'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-df97cf977-wqtqb'}}
- {apiVersion: v1, kind: Node, coverage: complete, query: {name: node-1}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Deployment,involvedObject.name=checkout'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: reason=Preempted}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=ReplicaSet,involvedObject.name=checkout-df97cf977'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=ReplicaSet,involvedObject.name=checkout-6ddf7df7fd'}}
- {apiVersion: v1, kind: Secret, coverage: complete, query: {namespace: shop, labels: 'owner=helm,name=checkout'}}
logs:
- namespace: shop
  pod: checkout-df97cf977-hrvwf
  container: app
  previous: true
  text: |
    level=fatal msg="missing required setting TAX_REGION"
- namespace: shop
  pod: checkout-df97cf977-wqtqb
  container: app
  previous: true
  text: |
    level=fatal msg="missing required setting TAX_REGION"
attachments:
  question/v1:
    saved_default: shop
  history/v1/tracks/c2300395-e7d7-48ff-a990-f2014da2c965:
    ref:
      apiVersion: apps/v1
      kind: Deployment
      namespace: shop
      name: checkout
    uid: c2300395-e7d7-48ff-a990-f2014da2c965
    observations:
    - time: "2026-12-25T19:49:11.699533Z"
      arrival: first
      shifts:
      - condition: Available
        from: null
        to:
          status: "True"
          reason: MinimumReplicasAvailable
          message: Deployment has minimum availability.
          since: "2026-12-22T19:49:11Z"
          good: true
      - condition: Progressing
        from: null
        to:
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "checkout-6ddf7df7fd" has successfully progressed.
          since: "2026-12-22T19:49:11Z"
          good: true
    - time: "2026-12-25T19:50:11.956575Z"
      arrival: watched
      changes:
      - path: spec.template.spec.containers[app].image
        old: registry.example/checkout:2.7.0
        new: registry.example/checkout:2.8.0
        manager: helm
        time: "2026-12-25T19:50:11.956575Z"
        values: shown
        user: null
    - time: "2026-12-25T19:50:11.984559Z"
      arrival: watched
      changes:
      - path: status.updatedReplicas
        old: 2
        new: null
        manager: kube-controller-manager
        time: "2026-12-25T19:50:11.984559Z"
        values: shown
        user: null
    - time: "2026-12-25T19:50:12.014715Z"
      arrival: watched
      shifts:
      - condition: Available
        from: "True"
        to:
          status: "False"
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
          since: "2026-12-25T19:50:12Z"
          good: false
        drop: true
      changes:
      - path: status.replicas
        old: 2
        new: null
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.014715Z"
        values: shown
        user: null
      - path: status.readyReplicas
        old: 2
        new: null
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.014715Z"
        values: shown
        user: null
      - path: status.availableReplicas
        old: 2
        new: null
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.014715Z"
        values: shown
        user: null
    - time: "2026-12-25T19:50:12.111312Z"
      arrival: watched
      shifts:
      - condition: Progressing
        from: "True"
        to:
          status: "True"
          reason: NewReplicaSetCreated
          message: Created new replica set "checkout-df97cf977"
          since: "2026-12-22T19:49:11Z"
          good: true
      changes:
      - path: metadata.annotations.deployment.kubernetes.io/revision
        old: "1"
        new: "2"
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.111312Z"
        values: shown
        user: null
    - time: "2026-12-25T19:50:12.155253Z"
      arrival: watched
      changes:
      - path: status.unavailableReplicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.155253Z"
        values: shown
        user: null
    - time: "2026-12-25T19:50:12.187922Z"
      arrival: watched
      shifts:
      - condition: Progressing
        from: "True"
        to:
          status: "True"
          reason: ReplicaSetUpdated
          message: ReplicaSet "checkout-df97cf977" is progressing.
          since: "2026-12-22T19:49:11Z"
          good: true
      changes:
      - path: status.replicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.187922Z"
        values: shown
        user: null
      - path: status.updatedReplicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:50:12.187922Z"
        values: shown
        user: null
    stretches:
    - start: "2026-12-25T19:49:11.699533Z"
      end: "2026-12-25T19:52:22.039538Z"
    events:
    - time: "2026-12-25T19:50:11.987712Z"
      type: Normal
      reason: ScalingReplicaSet
      message: Scaled down replica set checkout-6ddf7df7fd from 2 to 0
      count: 1
      firstTime: "2026-12-25T19:50:11Z"
    - time: "2026-12-25T19:50:12.124294Z"
      type: Normal
      reason: ScalingReplicaSet
      message: Scaled up replica set checkout-df97cf977 from 0 to 2
      count: 1
      firstTime: "2026-12-25T19:50:12Z"
    last:
      version: "386"
      fields:
        metadata.labels.app: checkout
        metadata.labels.app.kubernetes.io/managed-by: Helm
        metadata.annotations.deployment.kubernetes.io/revision: "2"
        metadata.annotations.meta.helm.sh/release-name: checkout
        metadata.annotations.meta.helm.sh/release-namespace: shop
        metadata.generation: 2
        spec.replicas: 2
        spec.selector.matchLabels.app: checkout
        spec.template.metadata.labels.app: checkout
        spec.template.spec.containers[app].name: app
        spec.template.spec.containers[app].image: registry.example/checkout:2.8.0
        spec.template.spec.containers[app].terminationMessagePath: /dev/termination-log
        spec.template.spec.containers[app].terminationMessagePolicy: File
        spec.template.spec.containers[app].imagePullPolicy: IfNotPresent
        spec.template.spec.restartPolicy: Always
        spec.template.spec.terminationGracePeriodSeconds: 30
        spec.template.spec.dnsPolicy: ClusterFirst
        spec.template.spec.schedulerName: default-scheduler
        spec.strategy.type: Recreate
        spec.revisionHistoryLimit: 10
        spec.progressDeadlineSeconds: 600
        status.replicas: 2
        status.updatedReplicas: 2
        status.unavailableReplicas: 2
      conditions:
        Available:
          status: "False"
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
          since: "2026-12-25T19:50:12Z"
          good: false
        Progressing:
          status: "True"
          reason: ReplicaSetUpdated
          message: ReplicaSet "checkout-df97cf977" is progressing.
          since: "2026-12-22T19:49:11Z"
          good: true
      stamps:
        helm/Apply/: "2026-12-25T19:50:11Z"
        kube-controller-manager/Update/status: "2026-12-25T19:50:12Z"
    created: "2026-12-22T19:49:11Z"
    horizon: "2026-12-25T18:50:12Z"
    diagnoses:
    - time: "2026-12-25T19:50:33.420329Z"
      cause:
        code: CrashLoop
        object:
          apiVersion: v1
          kind: Pod
          namespace: shop
          name: checkout-df97cf977-hrvwf
        summary: 'Container app of Pod shop/checkout-df97cf977-hrvwf keeps crashing: "missing required setting TAX_REGION" (exit code 1, 2s after it started, 2 restarts so far).'
        confidence: observed
        path:
        - apiVersion: apps/v1
          kind: Deployment
          namespace: shop
          name: checkout
        - apiVersion: apps/v1
          kind: ReplicaSet
          namespace: shop
          name: checkout-df97cf977
        - apiVersion: v1
          kind: Pod
          namespace: shop
          name: checkout-df97cf977-hrvwf
        evidence:
        - source: journal
          object:
            apiVersion: apps/v1
            kind: Deployment
            namespace: shop
            name: checkout
          time: "2026-12-25T19:50:11.956575Z"
          detail: helm changed spec.template.spec.containers[app].image (registry.example/checkout:2.7.0 → registry.example/checkout:2.8.0)
        - source: field
          object:
            apiVersion: v1
            kind: Pod
            namespace: shop
            name: checkout-df97cf977-hrvwf
          time: "2026-12-25T19:50:22Z"
          detail: 'container app ended: Error, exit code 1; 2 restarts'
        - source: log
          object:
            apiVersion: v1
            kind: Pod
            namespace: shop
            name: checkout-df97cf977-hrvwf
          time: "2026-12-25T19:50:22Z"
          detail: missing required setting TAX_REGION
        next: []
        pathNotes:
        - 0/2 ready
        - 0/2 ready
        - CrashLoopBackOff (and 1 more)
        alike: 1
        failing: true
        since: "2026-12-25T19:50:32Z"
        changes: []
        changed: []
  history/v1/tracks/f86860b5-d512-459d-a2a5-94eea086c299:
    ref:
      apiVersion: v1
      kind: Service
      namespace: shop
      name: checkout
    uid: f86860b5-d512-459d-a2a5-94eea086c299
    observations:
    - time: "2026-12-25T19:49:11.675286Z"
      arrival: first
      shifts:
      - condition: State
        from: null
        to:
          status: Ready
          good: true
    stretches:
    - start: "2026-12-25T19:49:11.675286Z"
      end: "2026-12-25T19:52:22.039538Z"
    last:
      version: "272"
      fields:
        metadata.labels.app.kubernetes.io/managed-by: Helm
        metadata.annotations.meta.helm.sh/release-name: checkout
        metadata.annotations.meta.helm.sh/release-namespace: shop
        spec.ports[80].protocol: TCP
        spec.ports[80].port: 80
        spec.ports[80].targetPort: 8080
        spec.selector.app: checkout
        spec.clusterIP: 10.0.0.119
        spec.clusterIPs:
        - 10.0.0.119
        spec.type: ClusterIP
        spec.sessionAffinity: None
        spec.ipFamilies:
        - IPv4
        spec.ipFamilyPolicy: SingleStack
        spec.internalTrafficPolicy: Cluster
      conditions:
        State:
          status: Ready
          good: true
      stamps:
        helm/Apply/: "2026-12-22T19:49:11Z"
    created: "2026-12-22T19:49:11Z"
    horizon: "2026-12-25T18:50:12Z"
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: checkout
    namespace: shop
    uid: f86860b5-d512-459d-a2a5-94eea086c299
    resourceVersion: "272"
    creationTimestamp: "2026-12-22T19:49:11Z"
    labels:
      app.kubernetes.io/managed-by: Helm
    annotations:
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-22T19:49:11Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:ports': {'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: checkout
    clusterIP: 10.0.0.119
    clusterIPs:
    - 10.0.0.119
    type: ClusterIP
    sessionAffinity: None
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Cluster
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    uid: c2300395-e7d7-48ff-a990-f2014da2c965
    resourceVersion: "386"
    generation: 2
    creationTimestamp: "2026-12-22T19:49:11Z"
    labels:
      app: checkout
      app.kubernetes.io/managed-by: Helm
    annotations:
      deployment.kubernetes.io/revision: "2"
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T19:50:11Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {'f:app': {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:strategy': {'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
  spec:
    replicas: 2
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
      type: Recreate
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 2
    unavailableReplicas: 2
    conditions:
    - type: Available
      status: "False"
      lastUpdateTime: "2026-12-25T19:50:12Z"
      lastTransitionTime: "2026-12-25T19:50:12Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T19:50:12Z"
      lastTransitionTime: "2026-12-22T19:49:11Z"
      reason: ReplicaSetUpdated
      message: ReplicaSet "checkout-df97cf977" is progressing.
- apiVersion: v1
  kind: Pod
  metadata:
    name: checkout-df97cf977-hrvwf
    generateName: checkout-df97cf977-
    namespace: shop
    uid: 3393dad0-8eb6-4d61-83bc-75142bda3f5c
    resourceVersion: "416"
    generation: 1
    creationTimestamp: "2026-12-25T19:50:12Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-df97cf977
      uid: 7e3530c2-265e-4381-96bf-f6f8e9947cb6
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7e3530c2-265e-4381-96bf-f6f8e9947cb6"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:32Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PodScheduled"}': {'f:lastTransitionTime': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-2vcn9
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
      image: registry.example/checkout:2.8.0
      resources: {}
      volumeMounts:
      - name: kube-api-access-2vcn9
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
    nodeName: node-1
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
      lastTransitionTime: "2026-12-25T19:50:32Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T19:50:12Z"
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 2m40s restarting failed container=app pod=checkout-df97cf977-hrvwf_shop(3393dad0-8eb6-4d61-83bc-75142bda3f5c)
      lastState:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: "2026-12-25T19:50:20Z"
          finishedAt: "2026-12-25T19:50:22Z"
      ready: false
      restartCount: 2
      image: registry.example/checkout:2.8.0
      imageID: ""
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: checkout-df97cf977-wqtqb
    generateName: checkout-df97cf977-
    namespace: shop
    uid: 83c887ce-fd57-42fb-9c9d-7c6e91b0b02a
    resourceVersion: "417"
    generation: 1
    creationTimestamp: "2026-12-25T19:50:12Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-df97cf977
      uid: 7e3530c2-265e-4381-96bf-f6f8e9947cb6
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7e3530c2-265e-4381-96bf-f6f8e9947cb6"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:32Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PodScheduled"}': {'f:lastTransitionTime': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-75lgk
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
      image: registry.example/checkout:2.8.0
      resources: {}
      volumeMounts:
      - name: kube-api-access-75lgk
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
    nodeName: node-1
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
      lastTransitionTime: "2026-12-25T19:50:32Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:50:32Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T19:50:12Z"
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 2m40s restarting failed container=app pod=checkout-df97cf977-wqtqb_shop(83c887ce-fd57-42fb-9c9d-7c6e91b0b02a)
      lastState:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: "2026-12-25T19:50:20Z"
          finishedAt: "2026-12-25T19:50:22Z"
      ready: false
      restartCount: 2
      image: registry.example/checkout:2.8.0
      imageID: ""
    qosClass: BestEffort
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-6ddf7df7fd
    namespace: shop
    uid: 6a1f0fd1-8a64-4039-ac93-f71680753288
    resourceVersion: "366"
    generation: 2
    creationTimestamp: "2026-12-22T19:49:11Z"
    labels:
      app: checkout
      pod-template-hash: 6ddf7df7fd
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: checkout
      uid: c2300395-e7d7-48ff-a990-f2014da2c965
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:50:11Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c2300395-e7d7-48ff-a990-f2014da2c965"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: checkout
        pod-template-hash: 6ddf7df7fd
    template:
      metadata:
        labels:
          app: checkout
          pod-template-hash: 6ddf7df7fd
      spec:
        containers:
        - name: app
          image: registry.example/checkout:2.7.0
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
    observedGeneration: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-df97cf977
    namespace: shop
    uid: 7e3530c2-265e-4381-96bf-f6f8e9947cb6
    resourceVersion: "385"
    generation: 1
    creationTimestamp: "2026-12-25T19:50:12Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: checkout
      uid: c2300395-e7d7-48ff-a990-f2014da2c965
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c2300395-e7d7-48ff-a990-f2014da2c965"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
  spec:
    replicas: 2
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
    replicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f496f9b0e7046e
    namespace: shop
    uid: bcc5dad5-49fd-424e-b0c7-0b6c2f23179d
    resourceVersion: "263"
    creationTimestamp: "2026-12-22T19:49:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-22T19:49:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 6a1f0fd1-8a64-4039-ac93-f71680753288
    apiVersion: apps/v1
    resourceVersion: "237"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-6ddf7df7fd-8kptt'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-22T19:49:11Z"
  lastTimestamp: "2026-12-22T19:49:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f496f9b29c549a
    namespace: shop
    uid: ccdcd59c-915f-42af-8034-2a7c033f9c55
    resourceVersion: "264"
    creationTimestamp: "2026-12-22T19:49:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-22T19:49:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 6a1f0fd1-8a64-4039-ac93-f71680753288
    apiVersion: apps/v1
    resourceVersion: "237"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-6ddf7df7fd-89wr7'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-22T19:49:11Z"
  lastTimestamp: "2026-12-22T19:49:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f49708088be5ef
    namespace: shop
    uid: d28ced84-cbf9-41a9-8565-77b844ee8300
    resourceVersion: "363"
    creationTimestamp: "2026-12-25T19:50:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 6a1f0fd1-8a64-4039-ac93-f71680753288
    apiVersion: apps/v1
    resourceVersion: "356"
  reason: SuccessfulDelete
  message: 'Deleted pod: checkout-6ddf7df7fd-89wr7'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:50:11Z"
  lastTimestamp: "2026-12-25T19:50:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f4970808937f88
    namespace: shop
    uid: 0e285c29-c1b7-4e12-874c-f25247f06acd
    resourceVersion: "364"
    creationTimestamp: "2026-12-25T19:50:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 6a1f0fd1-8a64-4039-ac93-f71680753288
    apiVersion: apps/v1
    resourceVersion: "356"
  reason: SuccessfulDelete
  message: 'Deleted pod: checkout-6ddf7df7fd-8kptt'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:50:11Z"
  lastTimestamp: "2026-12-25T19:50:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f496f9af647c8d
    namespace: shop
    uid: 7ca5f7c5-abef-4f0b-944a-4e870e53b96f
    resourceVersion: "265"
    creationTimestamp: "2026-12-22T19:49:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-22T19:49:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: c2300395-e7d7-48ff-a990-f2014da2c965
    apiVersion: apps/v1
    resourceVersion: "235"
  reason: ScalingReplicaSet
  message: Scaled up replica set checkout-6ddf7df7fd from 0 to 2
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-22T19:49:11Z"
  lastTimestamp: "2026-12-22T19:49:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f497080717b206
    namespace: shop
    uid: 96e3d8e6-502e-4908-97cf-19e007fa080a
    resourceVersion: "360"
    creationTimestamp: "2026-12-25T19:50:11Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:11Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: c2300395-e7d7-48ff-a990-f2014da2c965
    apiVersion: apps/v1
    resourceVersion: "355"
  reason: ScalingReplicaSet
  message: Scaled down replica set checkout-6ddf7df7fd from 2 to 0
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T19:50:11Z"
  lastTimestamp: "2026-12-25T19:50:11Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f497080edab898
    namespace: shop
    uid: 8156a83c-a0ec-4712-8518-e92679d5266e
    resourceVersion: "376"
    creationTimestamp: "2026-12-25T19:50:12Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: c2300395-e7d7-48ff-a990-f2014da2c965
    apiVersion: apps/v1
    resourceVersion: "367"
  reason: ScalingReplicaSet
  message: Scaled up replica set checkout-df97cf977 from 0 to 2
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T19:50:12Z"
  lastTimestamp: "2026-12-25T19:50:12Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977.18f497081073ba91
    namespace: shop
    uid: 6eead0e9-8dfa-4324-812d-dea6346dc4b9
    resourceVersion: "377"
    creationTimestamp: "2026-12-25T19:50:12Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: 7e3530c2-265e-4381-96bf-f6f8e9947cb6
    apiVersion: apps/v1
    resourceVersion: "372"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-df97cf977-hrvwf'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:50:12Z"
  lastTimestamp: "2026-12-25T19:50:12Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977.18f49708122c42f9
    namespace: shop
    uid: 61497c92-c1a7-4784-b4e4-b9a6f9a8f859
    resourceVersion: "383"
    creationTimestamp: "2026-12-25T19:50:12Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: 7e3530c2-265e-4381-96bf-f6f8e9947cb6
    apiVersion: apps/v1
    resourceVersion: "372"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-df97cf977-wqtqb'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:50:12Z"
  lastTimestamp: "2026-12-25T19:50:12Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977-hrvwf.18f497081094b126
    namespace: shop
    uid: ce7a0896-71e3-4c95-986c-1d438f8ef3f8
    resourceVersion: "380"
    creationTimestamp: "2026-12-25T19:50:12Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-df97cf977-hrvwf
    uid: 3393dad0-8eb6-4d61-83bc-75142bda3f5c
    apiVersion: v1
    resourceVersion: "373"
  reason: Scheduled
  message: Successfully assigned shop/checkout-df97cf977-hrvwf to node-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T19:50:12.121378Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977-wqtqb.18f497081323736e
    namespace: shop
    uid: 0f06de85-194d-4993-806d-50771a85089a
    resourceVersion: "384"
    creationTimestamp: "2026-12-25T19:50:12Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T19:50:12Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-df97cf977-wqtqb
    uid: 83c887ce-fd57-42fb-9c9d-7c6e91b0b02a
    apiVersion: v1
    resourceVersion: "378"
  reason: Scheduled
  message: Successfully assigned shop/checkout-df97cf977-wqtqb to node-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T19:50:12.164289Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: ab5ad11e-073d-4391-9c6f-b4fb47989853
    resourceVersion: "415"
    creationTimestamp: "2026-12-25T19:49:09Z"
    labels:
      beta.kubernetes.io/os: linux
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:49:09Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:node.alpha.kubernetes.io/ttl': {}}, 'f:labels': {'f:beta.kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:49:09Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/hostname': {}, 'f:kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:50:32Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:addresses': {.: {}, 'k:{"type":"InternalIP"}': {.: {}, 'f:address': {}, 'f:type': {}}}, 'f:allocatable': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:capacity': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:conditions': {.: {}, 'k:{"type":"DiskPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"MemoryPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PIDPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:daemonEndpoints': {'f:kubeletEndpoint': {'f:Port': {}}}}}, subresource: status}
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
      lastHeartbeatTime: "2026-12-25T19:49:09Z"
      lastTransitionTime: "2026-12-25T19:49:09Z"
      reason: KubeletHasNoMemoryPressure
    - type: DiskPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T19:49:09Z"
      lastTransitionTime: "2026-12-25T19:49:09Z"
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T19:49:09Z"
      lastTransitionTime: "2026-12-25T19:49:09Z"
      reason: KubeletHasNoPIDPressure
    - type: Ready
      status: "True"
      lastHeartbeatTime: "2026-12-25T19:49:09Z"
      lastTransitionTime: "2026-12-25T19:49:09Z"
      reason: KubeletReady
      message: kubelet is posting ready status
    addresses:
    - type: InternalIP
      address: 127.0.0.1
    daemonEndpoints:
      kubeletEndpoint:
        Port: 35059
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
  kind: Secret
  metadata:
    name: sh.helm.release.v1.checkout.v1
    namespace: shop
    uid: 420a08ab-fce2-4dea-ac39-79121c0f31d1
    labels:
      modifiedAt: "1798228150"
      name: checkout
      owner: helm
      status: superseded
      version: "1"
    creationTimestamp: "2026-12-22T19:49:11Z"
  type: helm.sh/release.v1
- apiVersion: v1
  kind: Secret
  metadata:
    name: sh.helm.release.v1.checkout.v2
    namespace: shop
    uid: 7b9e006d-cc09-4200-a51f-f007bce997aa
    labels:
      modifiedAt: "1798228150"
      name: checkout
      owner: helm
      status: deployed
      version: "2"
    creationTimestamp: "2026-12-25T19:50:11Z"
  type: helm.sh/release.v1
