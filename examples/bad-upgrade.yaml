apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T19:33:15.795250Z"
clusterName: prod
serverVersion: v1.34.3
clientOffset:
  seconds: -0.03598284721374512
  error: 0.07220780849456787
defaultNamespace: shop
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
reads:
- {apiVersion: v1, kind: ReplicationController, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Service, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: DaemonSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: ResourceQuota, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: PersistentVolumeClaim, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: StatefulSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: Deployment, coverage: complete, query: {namespace: shop}}
- {apiVersion: batch/v1, kind: CronJob, coverage: complete, query: {namespace: shop}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, coverage: complete, query: {namespace: shop}}
- {apiVersion: batch/v1, kind: Job, coverage: complete, query: {namespace: shop}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, coverage: complete, query: {namespace: shop}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, coverage: complete, query: {namespace: shop}}
- {apiVersion: apps/v1, kind: ReplicaSet, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Pod, coverage: complete, query: {namespace: shop}}
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, coverage: complete, query: {namespace: shop}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-df97cf977-9szqh'}}
- {apiVersion: v1, kind: Node, coverage: complete, query: {name: node-1}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=ReplicaSet,involvedObject.name=checkout-df97cf977'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Deployment,involvedObject.name=checkout'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=Pod,involvedObject.name=checkout-df97cf977-gtsg5'}}
- {apiVersion: v1, kind: Event, coverage: complete, query: {namespace: shop, fields: 'involvedObject.kind=ReplicaSet,involvedObject.name=checkout-6ddf7df7fd'}}
logs:
- namespace: shop
  pod: checkout-df97cf977-9szqh
  container: app
  previous: true
  text: |
    level=fatal msg="missing required setting TAX_REGION"
- namespace: shop
  pod: checkout-df97cf977-gtsg5
  container: app
  previous: true
  text: |
    level=fatal msg="missing required setting TAX_REGION"
attachments:
  question/v1:
    saved_default: shop
  history/v1/tracks/60f19eed-fbb4-4023-9518-6a002552cdf0:
    ref:
      apiVersion: apps/v1
      kind: Deployment
      namespace: shop
      name: checkout
    uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
    observations:
    - time: "2026-12-25T19:29:33.421918Z"
      arrival: first
      shifts:
      - condition: Available
        from: null
        to:
          status: "True"
          reason: MinimumReplicasAvailable
          message: Deployment has minimum availability.
          since: "2026-12-25T19:29:32Z"
          good: true
      - condition: Progressing
        from: null
        to:
          status: "True"
          reason: NewReplicaSetAvailable
          message: ReplicaSet "checkout-6ddf7df7fd" has successfully progressed.
          since: "2026-12-25T19:29:31Z"
          good: true
    - time: "2026-12-25T19:31:03.845233Z"
      arrival: watched
      changes:
      - path: spec.template.spec.containers[app].image
        old: registry.example/checkout:2.7.0
        new: registry.example/checkout:2.8.0
        manager: helm
        time: "2026-12-25T19:31:03.845233Z"
        values: shown
        user: null
    - time: "2026-12-25T19:31:03.883993Z"
      arrival: watched
      changes:
      - path: status.updatedReplicas
        old: 2
        new: null
        manager: kube-controller-manager
        time: "2026-12-25T19:31:03.883993Z"
        values: shown
        user: null
    - time: "2026-12-25T19:31:03.933173Z"
      arrival: watched
      shifts:
      - condition: Available
        from: "True"
        to:
          status: "False"
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
          since: "2026-12-25T19:31:03Z"
          good: false
        drop: true
      changes:
      - path: status.replicas
        old: 2
        new: null
        manager: null
        time: "2026-12-25T19:31:03.933173Z"
        values: shown
        user: null
      - path: status.readyReplicas
        old: 2
        new: null
        manager: null
        time: "2026-12-25T19:31:03.933173Z"
        values: shown
        user: null
      - path: status.availableReplicas
        old: 2
        new: null
        manager: null
        time: "2026-12-25T19:31:03.933173Z"
        values: shown
        user: null
    - time: "2026-12-25T19:31:04.054909Z"
      arrival: watched
      shifts:
      - condition: Progressing
        from: "True"
        to:
          status: "True"
          reason: NewReplicaSetCreated
          message: Created new replica set "checkout-df97cf977"
          since: "2026-12-25T19:29:31Z"
          good: true
      changes:
      - path: metadata.annotations.deployment.kubernetes.io/revision
        old: "1"
        new: "2"
        manager: kube-controller-manager
        time: "2026-12-25T19:31:04.054909Z"
        values: shown
        user: null
    - time: "2026-12-25T19:31:04.086061Z"
      arrival: watched
      changes:
      - path: status.unavailableReplicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:31:04.086061Z"
        values: shown
        user: null
    - time: "2026-12-25T19:31:04.206476Z"
      arrival: watched
      shifts:
      - condition: Progressing
        from: "True"
        to:
          status: "True"
          reason: ReplicaSetUpdated
          message: ReplicaSet "checkout-df97cf977" is progressing.
          since: "2026-12-25T19:29:31Z"
          good: true
      changes:
      - path: status.replicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:31:04.206476Z"
        values: shown
        user: null
      - path: status.updatedReplicas
        old: null
        new: 2
        manager: kube-controller-manager
        time: "2026-12-25T19:31:04.206476Z"
        values: shown
        user: null
    stretches:
    - start: "2026-12-25T19:29:33.421918Z"
      end: "2026-12-25T19:33:15.041898Z"
    events:
    - time: "2026-12-25T19:29:31Z"
      type: Normal
      reason: ScalingReplicaSet
      message: Scaled up replica set checkout-6ddf7df7fd from 0 to 2
      count: 1
      firstTime: "2026-12-25T19:29:31Z"
    - time: "2026-12-25T19:31:03.881855Z"
      type: Normal
      reason: ScalingReplicaSet
      message: Scaled down replica set checkout-6ddf7df7fd from 2 to 0
      count: 1
      firstTime: "2026-12-25T19:31:03Z"
    - time: "2026-12-25T19:31:04.057676Z"
      type: Normal
      reason: ScalingReplicaSet
      message: Scaled up replica set checkout-df97cf977 from 0 to 2
      count: 1
      firstTime: "2026-12-25T19:31:04Z"
    last:
      version: "410"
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
          since: "2026-12-25T19:31:03Z"
          good: false
        Progressing:
          status: "True"
          reason: ReplicaSetUpdated
          message: ReplicaSet "checkout-df97cf977" is progressing.
          since: "2026-12-25T19:29:31Z"
          good: true
      stamps:
        helm/Apply/: "2026-12-25T19:31:03Z"
        kube-controller-manager/Update/status: "2026-12-25T19:31:04Z"
    created: "2026-12-25T19:29:31Z"
    horizon: "2026-12-25T18:31:13Z"
    diagnoses:
    - time: "2026-12-25T19:31:25.264867Z"
      cause:
        code: CrashLoop
        object:
          apiVersion: v1
          kind: Pod
          namespace: shop
          name: checkout-df97cf977-9szqh
        summary: 'Container app of Pod shop/checkout-df97cf977-9szqh keeps crashing with exit code 1, 2s after it started (2 restarts). It says: "missing required setting TAX_REGION".'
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
          name: checkout-df97cf977-9szqh
        evidence:
        - source: journal
          object:
            apiVersion: apps/v1
            kind: Deployment
            namespace: shop
            name: checkout
          time: "2026-12-25T19:31:03.845233Z"
          detail: helm changed spec.template.spec.containers[app].image (registry.example/checkout:2.7.0 → registry.example/checkout:2.8.0)
        - source: field
          object:
            apiVersion: v1
            kind: Pod
            namespace: shop
            name: checkout-df97cf977-9szqh
          time: "2026-12-25T19:31:13Z"
          detail: 'container app ended: Error, exit code 1; 2 restarts'
        - source: log
          object:
            apiVersion: v1
            kind: Pod
            namespace: shop
            name: checkout-df97cf977-9szqh
          time: "2026-12-25T19:31:13Z"
          detail: missing required setting TAX_REGION
        next: []
        pathNotes:
        - 0/2 ready
        - 0/2 ready
        - CrashLoopBackOff (and 1 more)
        alike: 1
        failing: true
        since: "2026-12-25T19:31:23Z"
        changes:
        - path: spec.template.spec.containers[app].image
          old: registry.example/checkout:2.7.0
          new: registry.example/checkout:2.8.0
          manager: helm
          time: "2026-12-25T19:31:04Z"
          values: shown
          user: null
        changed:
        - object:
            apiVersion: apps/v1
            kind: Deployment
            namespace: shop
            name: checkout
          time: "2026-12-25T19:31:04Z"
          manager: helm
          changes:
          - path: spec.template.spec.containers[app].image
            old: registry.example/checkout:2.7.0
            new: registry.example/checkout:2.8.0
            manager: helm
            time: "2026-12-25T19:31:04Z"
            values: shown
            user: null
          revision: 2
          comparedWith: 1
          rollback: false
          created: false
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: checkout
    namespace: shop
    uid: 264c4a87-17c0-4340-885f-1a296bfb2acf
    resourceVersion: "232"
    creationTimestamp: "2026-12-25T19:29:31Z"
    labels:
      app.kubernetes.io/managed-by: Helm
    annotations:
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:ports': {'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:port': {}, 'f:targetPort': {}}}, 'f:selector': {}}}}
  spec:
    ports:
    - protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: checkout
    clusterIP: 10.0.0.155
    clusterIPs:
    - 10.0.0.155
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
    uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
    resourceVersion: "410"
    generation: 2
    creationTimestamp: "2026-12-25T19:29:31Z"
    labels:
      app: checkout
      app.kubernetes.io/managed-by: Helm
    annotations:
      deployment.kubernetes.io/revision: "2"
      meta.helm.sh/release-name: checkout
      meta.helm.sh/release-namespace: shop
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apps/v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {'f:app': {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:strategy': {'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}, subresource: status}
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
      lastUpdateTime: "2026-12-25T19:31:03Z"
      lastTransitionTime: "2026-12-25T19:31:03Z"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: "True"
      lastUpdateTime: "2026-12-25T19:31:04Z"
      lastTransitionTime: "2026-12-25T19:29:31Z"
      reason: ReplicaSetUpdated
      message: ReplicaSet "checkout-df97cf977" is progressing.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: checkout-6ddf7df7fd
    namespace: shop
    uid: 981bedcb-af85-42bc-b649-ad799c3712fa
    resourceVersion: "389"
    generation: 2
    creationTimestamp: "2026-12-25T19:29:31Z"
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
      uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"60f19eed-fbb4-4023-9518-6a002552cdf0"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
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
    uid: 5e3cf39b-4724-4472-9ba1-141c14905a0a
    resourceVersion: "409"
    generation: 1
    creationTimestamp: "2026-12-25T19:31:04Z"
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
      uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:deployment.kubernetes.io/desired-replicas': {}, 'f:deployment.kubernetes.io/max-replicas': {}, 'f:deployment.kubernetes.io/revision': {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"60f19eed-fbb4-4023-9518-6a002552cdf0"}': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}}
    - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:fullyLabeledReplicas': {}, 'f:observedGeneration': {}, 'f:replicas': {}}}, subresource: status}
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
  kind: Pod
  metadata:
    name: checkout-df97cf977-9szqh
    generateName: checkout-df97cf977-
    namespace: shop
    uid: edc92cd7-6fcd-4ce3-aefb-43e467350bee
    resourceVersion: "440"
    generation: 1
    creationTimestamp: "2026-12-25T19:31:04Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-df97cf977
      uid: 5e3cf39b-4724-4472-9ba1-141c14905a0a
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e3cf39b-4724-4472-9ba1-141c14905a0a"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:23Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PodScheduled"}': {'f:lastTransitionTime': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-kdr5r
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
      - name: kube-api-access-kdr5r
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
      lastTransitionTime: "2026-12-25T19:31:23Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T19:31:04Z"
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 2m40s restarting failed container=app pod=checkout-df97cf977-9szqh_shop(edc92cd7-6fcd-4ce3-aefb-43e467350bee)
      lastState:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: "2026-12-25T19:31:11Z"
          finishedAt: "2026-12-25T19:31:13Z"
      ready: false
      restartCount: 2
      image: registry.example/checkout:2.8.0
      imageID: ""
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: checkout-df97cf977-gtsg5
    generateName: checkout-df97cf977-
    namespace: shop
    uid: 47a3001c-8784-4b3b-bcd0-7eb2d3b68617
    resourceVersion: "441"
    generation: 1
    creationTimestamp: "2026-12-25T19:31:04Z"
    labels:
      app: checkout
      pod-template-hash: df97cf977
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checkout-df97cf977
      uid: 5e3cf39b-4724-4472-9ba1-141c14905a0a
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:pod-template-hash': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e3cf39b-4724-4472-9ba1-141c14905a0a"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:23Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {'k:{"type":"ContainersReady"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Initialized"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PodScheduled"}': {'f:lastTransitionTime': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastProbeTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:containerStatuses': {}, 'f:phase': {}, 'f:startTime': {}}}, subresource: status}
  spec:
    volumes:
    - name: kube-api-access-kcxmz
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
      - name: kube-api-access-kcxmz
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
      lastTransitionTime: "2026-12-25T19:31:23Z"
    - type: PodScheduled
      status: "True"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
    - type: Ready
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    - type: ContainersReady
      status: "False"
      lastProbeTime: null
      lastTransitionTime: "2026-12-25T19:31:23Z"
      reason: ContainersNotReady
      message: 'containers with unready status: [app]'
    startTime: "2026-12-25T19:31:04Z"
    containerStatuses:
    - name: app
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 2m40s restarting failed container=app pod=checkout-df97cf977-gtsg5_shop(47a3001c-8784-4b3b-bcd0-7eb2d3b68617)
      lastState:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: "2026-12-25T19:31:11Z"
          finishedAt: "2026-12-25T19:31:13Z"
      ready: false
      restartCount: 2
      image: registry.example/checkout:2.8.0
      imageID: ""
    qosClass: BestEffort
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f495e74f237b62
    namespace: shop
    uid: 1ec13b0a-14b6-4576-b0f8-0631494d9a27
    resourceVersion: "245"
    creationTimestamp: "2026-12-25T19:29:31Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 981bedcb-af85-42bc-b649-ad799c3712fa
    apiVersion: apps/v1
    resourceVersion: "236"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-6ddf7df7fd-svmcj'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:29:31Z"
  lastTimestamp: "2026-12-25T19:29:31Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f495e750580316
    namespace: shop
    uid: 691874f1-36db-4585-8737-33d7ef80c7fe
    resourceVersion: "249"
    creationTimestamp: "2026-12-25T19:29:31Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 981bedcb-af85-42bc-b649-ad799c3712fa
    apiVersion: apps/v1
    resourceVersion: "236"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-6ddf7df7fd-r2dgw'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:29:31Z"
  lastTimestamp: "2026-12-25T19:29:31Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f495fcb89568dc
    namespace: shop
    uid: 38be79b6-863f-46fb-9540-301e08775c44
    resourceVersion: "387"
    creationTimestamp: "2026-12-25T19:31:03Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 981bedcb-af85-42bc-b649-ad799c3712fa
    apiVersion: apps/v1
    resourceVersion: "380"
  reason: SuccessfulDelete
  message: 'Deleted pod: checkout-6ddf7df7fd-svmcj'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:31:03Z"
  lastTimestamp: "2026-12-25T19:31:03Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-6ddf7df7fd.18f495fcb8e45767
    namespace: shop
    uid: 4cab7852-b016-4c7b-a09d-df7f9339ff1a
    resourceVersion: "390"
    creationTimestamp: "2026-12-25T19:31:03Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-6ddf7df7fd
    uid: 981bedcb-af85-42bc-b649-ad799c3712fa
    apiVersion: apps/v1
    resourceVersion: "380"
  reason: SuccessfulDelete
  message: 'Deleted pod: checkout-6ddf7df7fd-r2dgw'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:31:03Z"
  lastTimestamp: "2026-12-25T19:31:03Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f495e74d93ec37
    namespace: shop
    uid: da55e50b-1f49-4e5c-8b63-56d2c84135fb
    resourceVersion: "238"
    creationTimestamp: "2026-12-25T19:29:31Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
    apiVersion: apps/v1
    resourceVersion: "235"
  reason: ScalingReplicaSet
  message: Scaled up replica set checkout-6ddf7df7fd from 0 to 2
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T19:29:31Z"
  lastTimestamp: "2026-12-25T19:29:31Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f495fcb7329150
    namespace: shop
    uid: 972e1b04-03eb-4729-9312-a023c5c27948
    resourceVersion: "385"
    creationTimestamp: "2026-12-25T19:31:03Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:03Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
    apiVersion: apps/v1
    resourceVersion: "379"
  reason: ScalingReplicaSet
  message: Scaled down replica set checkout-6ddf7df7fd from 2 to 0
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T19:31:03Z"
  lastTimestamp: "2026-12-25T19:31:03Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout.18f495fcc14bd70a
    namespace: shop
    uid: 37a5822e-23d2-4517-b87f-ad96857d8028
    resourceVersion: "398"
    creationTimestamp: "2026-12-25T19:31:04Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: Deployment
    namespace: shop
    name: checkout
    uid: 60f19eed-fbb4-4023-9518-6a002552cdf0
    apiVersion: apps/v1
    resourceVersion: "391"
  reason: ScalingReplicaSet
  message: Scaled up replica set checkout-df97cf977 from 0 to 2
  source:
    component: deployment-controller
  firstTimestamp: "2026-12-25T19:31:04Z"
  lastTimestamp: "2026-12-25T19:31:04Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: deployment-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977.18f495fcc47e237a
    namespace: shop
    uid: cf08bb03-70e6-4d99-94cb-88e0101a5eed
    resourceVersion: "403"
    creationTimestamp: "2026-12-25T19:31:04Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: 5e3cf39b-4724-4472-9ba1-141c14905a0a
    apiVersion: apps/v1
    resourceVersion: "396"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-df97cf977-gtsg5'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:31:04Z"
  lastTimestamp: "2026-12-25T19:31:04Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977.18f495fcc5c40911
    namespace: shop
    uid: f0e20e22-40ea-4d92-9b67-a9c142f7d8f3
    resourceVersion: "407"
    creationTimestamp: "2026-12-25T19:31:04Z"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:count': {}, 'f:firstTimestamp': {}, 'f:involvedObject': {}, 'f:lastTimestamp': {}, 'f:message': {}, 'f:reason': {}, 'f:reportingComponent': {}, 'f:source': {'f:component': {}}, 'f:type': {}}}
  involvedObject:
    kind: ReplicaSet
    namespace: shop
    name: checkout-df97cf977
    uid: 5e3cf39b-4724-4472-9ba1-141c14905a0a
    apiVersion: apps/v1
    resourceVersion: "396"
  reason: SuccessfulCreate
  message: 'Created pod: checkout-df97cf977-9szqh'
  source:
    component: replicaset-controller
  firstTimestamp: "2026-12-25T19:31:04Z"
  lastTimestamp: "2026-12-25T19:31:04Z"
  count: 1
  type: Normal
  eventTime: null
  reportingComponent: replicaset-controller
  reportingInstance: ""
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977-9szqh.18f495fcc790af76
    namespace: shop
    uid: b1014377-971c-49a0-85c3-7d86615d1ff3
    resourceVersion: "408"
    creationTimestamp: "2026-12-25T19:31:04Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-df97cf977-9szqh
    uid: edc92cd7-6fcd-4ce3-aefb-43e467350bee
    apiVersion: v1
    resourceVersion: "402"
  reason: Scheduled
  message: Successfully assigned shop/checkout-df97cf977-9szqh to node-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T19:31:04.140112Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Event
  metadata:
    name: checkout-df97cf977-gtsg5.18f495fcc56e94d8
    namespace: shop
    uid: cec51009-7bd9-4443-bb5f-25c024adaf4a
    resourceVersion: "405"
    creationTimestamp: "2026-12-25T19:31:04Z"
    managedFields:
    - {manager: kube-scheduler, operation: Update, apiVersion: events.k8s.io/v1, time: "2026-12-25T19:31:04Z", fieldsType: FieldsV1, fieldsV1: {'f:action': {}, 'f:eventTime': {}, 'f:note': {}, 'f:reason': {}, 'f:regarding': {}, 'f:reportingController': {}, 'f:reportingInstance': {}, 'f:type': {}}}
  involvedObject:
    kind: Pod
    namespace: shop
    name: checkout-df97cf977-gtsg5
    uid: 47a3001c-8784-4b3b-bcd0-7eb2d3b68617
    apiVersion: v1
    resourceVersion: "399"
  reason: Scheduled
  message: Successfully assigned shop/checkout-df97cf977-gtsg5 to node-1
  source: {}
  firstTimestamp: null
  lastTimestamp: null
  type: Normal
  eventTime: "2026-12-25T19:31:04.104313Z"
  action: Binding
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-vm
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 30a137ca-8947-4b0b-8062-84cbb4c796c9
    resourceVersion: "439"
    creationTimestamp: "2026-12-25T19:29:31Z"
    labels:
      beta.kubernetes.io/os: linux
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    managedFields:
    - {manager: kube-controller-manager, operation: Update, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:node.alpha.kubernetes.io/ttl': {}}, 'f:labels': {'f:beta.kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:29:31Z", fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/hostname': {}, 'f:kubernetes.io/os': {}}}}}
    - {manager: kubelet, operation: Update, apiVersion: v1, time: "2026-12-25T19:31:23Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:addresses': {.: {}, 'k:{"type":"InternalIP"}': {.: {}, 'f:address': {}, 'f:type': {}}}, 'f:allocatable': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:capacity': {.: {}, 'f:cpu': {}, 'f:memory': {}, 'f:pods': {}}, 'f:conditions': {.: {}, 'k:{"type":"DiskPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"MemoryPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"PIDPressure"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastHeartbeatTime': {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:daemonEndpoints': {'f:kubeletEndpoint': {'f:Port': {}}}}}, subresource: status}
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
      lastHeartbeatTime: "2026-12-25T19:29:31Z"
      lastTransitionTime: "2026-12-25T19:29:31Z"
      reason: KubeletHasNoMemoryPressure
    - type: DiskPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T19:29:31Z"
      lastTransitionTime: "2026-12-25T19:29:31Z"
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: "False"
      lastHeartbeatTime: "2026-12-25T19:29:31Z"
      lastTransitionTime: "2026-12-25T19:29:31Z"
      reason: KubeletHasNoPIDPressure
    - type: Ready
      status: "True"
      lastHeartbeatTime: "2026-12-25T19:29:31Z"
      lastTransitionTime: "2026-12-25T19:29:31Z"
      reason: KubeletReady
      message: kubelet is posting ready status
    addresses:
    - type: InternalIP
      address: 127.0.0.1
    daemonEndpoints:
      kubeletEndpoint:
        Port: 49675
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
