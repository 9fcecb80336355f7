defaults: {type: v1 Node}
cases:
  node ready:
    status:
      conditions:
        - {type: Ready, status: "True", reason: KubeletReady}
        - {type: KernelDeadlock, status: "False"}
    expect: {verdict: Ready Ready}
  node silent:
    status:
      conditions:
        - {type: Ready, status: "Unknown", reason: NodeStatusUnknown, lastTransitionTime: "2026-03-12T09:50:00Z"}
    expect: {verdict: Failing NotReady, since: "09:50"}
  node joining:
    metadata: {creationTimestamp: "2026-03-12T09:59:00Z"}
    status:
      conditions: [{type: Ready, status: "False", reason: KubeletNotReady}]
    expect: {verdict: Progressing NotReady}
  node under pressure:
    status:
      conditions:
        - {type: Ready, status: "True"}
        - {type: DiskPressure, status: "True"}
    expect: {verdict: Failing DiskPressure}
  node cordoned:
    spec: {unschedulable: true}
    status:
      conditions: [{type: Ready, status: "True"}]
    expect: {verdict: Suspended SchedulingDisabled}
  namespace being deleted:
    type: v1 Namespace
    metadata: {deletionTimestamp: "2026-03-12T09:00:00Z"}
    spec: {finalizers: [kubernetes]}
    expect: {verdict: Terminating Terminating, message: kubernetes, since: "09:00"}
  a kind without a status:
    type: v1 ConfigMap
    expect: {verdict: Ready Exists}
  claim pending:
    type: v1 PersistentVolumeClaim
    status: {phase: Pending}
    expect: {verdict: Progressing Pending}
  claim bound:
    type: v1 PersistentVolumeClaim
    status: {phase: Bound}
    expect: {verdict: Ready Bound}
  claim lost:
    type: v1 PersistentVolumeClaim
    status: {phase: Lost}
    expect: {verdict: Failing Lost, final: true}
  claim resizing:
    type: v1 PersistentVolumeClaim
    status:
      phase: Bound
      conditions: [{type: Resizing, status: "True"}]
    expect: {verdict: Progressing Resizing}
  claim that cannot be resized:
    type: v1 PersistentVolumeClaim
    status:
      phase: Bound
      conditions:
        - {type: Resizing, status: "True"}
        - {type: ControllerResizeError, status: "True"}
    expect: {verdict: Failing ControllerResizeError}
  volume available:
    type: v1 PersistentVolume
    status: {phase: Available}
    expect: {verdict: Ready Available}
  volume retained:
    type: v1 PersistentVolume
    spec: {persistentVolumeReclaimPolicy: Retain}
    status: {phase: Released}
    expect: {verdict: Suspended Released}
  volume failed:
    type: v1 PersistentVolume
    status: {phase: Failed}
    expect: {verdict: Failing Failed}
  attachment failing:
    type: storage.k8s.io/v1 VolumeAttachment
    status: {attached: false, attachError: {message: in use}}
    expect: {verdict: Failing AttachError}
  device claim allocated:
    type: resource.k8s.io/v1 ResourceClaim
    status: {allocation: {}}
    expect: {verdict: Ready Allocated}
  plain service:
    type: v1 Service
    status: {loadBalancer: {}}
    expect: {verdict: Ready ClusterIP}
  load balancer pending:
    type: v1 Service
    spec: {type: LoadBalancer}
    status: {loadBalancer: {}}
    expect: {verdict: Progressing AddressPending}
  ingress with an address:
    type: networking.k8s.io/v1 Ingress
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
    expect: {verdict: Ready AddressAssigned}
  ingress with a refused port:
    type: networking.k8s.io/v1 Ingress
    status: {loadBalancer: {ingress: [{ports: [{port: 80, error: Taken}]}]}}
    expect: {verdict: Failing PortError}
  autoscaler at its limit:
    type: autoscaling/v2 HorizontalPodAutoscaler
    status:
      conditions:
        - {type: AbleToScale, status: "True"}
        - {type: ScalingActive, status: "True", reason: ValidMetricFound}
        - {type: ScalingLimited, status: "True"}
    expect: {verdict: Ready ValidMetricFound}
  autoscaler without metrics:
    type: autoscaling/v2 HorizontalPodAutoscaler
    status:
      conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]
    expect: {verdict: Failing FailedGetResourceMetric}
  new autoscaler without metrics:
    type: autoscaling/v2 HorizontalPodAutoscaler
    metadata: {creationTimestamp: "2026-03-12T09:59:00Z"}
    status:
      conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]
    expect: {verdict: Progressing FailedGetResourceMetric}
  autoscaler of nothing:
    type: autoscaling/v2 HorizontalPodAutoscaler
    status:
      conditions: [{type: ScalingActive, status: "False", reason: ScalingDisabled}]
    expect: {verdict: Suspended ScalingDisabled}
  autoscaler at v1:
    type: autoscaling/v1 HorizontalPodAutoscaler
    metadata:
      annotations:
        autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"False","reason":"FailedGetScale"}]'
    expect: {verdict: Failing FailedGetScale}
  budget just met:
    type: policy/v1 PodDisruptionBudget
    status: {currentHealthy: 2, desiredHealthy: 2, expectedPods: 2}
    expect: {verdict: Ready NoDisruptionsAllowed, counts: [2, 2]}
  budget not met:
    type: policy/v1 PodDisruptionBudget
    status: {currentHealthy: 1, desiredHealthy: 2}
    expect: {verdict: Progressing InsufficientPods}
  budget that cannot be computed:
    type: policy/v1 PodDisruptionBudget
    status:
      conditions: [{type: DisruptionAllowed, status: "False", reason: SyncFailed}]
    expect: {verdict: Failing SyncFailed}
  quota used up:
    type: v1 ResourceQuota
    status: {hard: {pods: "2"}, used: {pods: "2"}}
    expect: {verdict: Ready Exhausted}
  API service down:
    type: apiregistration.k8s.io/v1 APIService
    status:
      conditions: [{type: Available, status: "False", reason: MissingEndpoints}]
    expect: {verdict: Failing MissingEndpoints}
  new CRD:
    type: apiextensions.k8s.io/v1 CustomResourceDefinition
    status:
      conditions:
        - {type: NamesAccepted, status: "True"}
        - {type: Established, status: "False", reason: Installing}
    expect: {verdict: Progressing Installing}
  established CRD with a new name in conflict:
    type: apiextensions.k8s.io/v1 CustomResourceDefinition
    status:
      conditions:
        - {type: NamesAccepted, status: "False", reason: ShortNamesConflict}
        - {type: Established, status: "True"}
    expect: {verdict: Failing ShortNamesConflict}
  signing request approved:
    type: certificates.k8s.io/v1 CertificateSigningRequest
    status:
      conditions: [{type: Approved, status: "True"}]
    expect: {verdict: Progressing Approved}
  signing request denied:
    type: certificates.k8s.io/v1 CertificateSigningRequest
    status:
      conditions: [{type: Denied, status: "True"}]
    expect: {verdict: Failing Denied, final: true}
  dangling flow schema:
    type: flowcontrol.apiserver.k8s.io/v1 FlowSchema
    status:
      conditions: [{type: Dangling, status: "True", reason: NotFound}]
    expect: {verdict: Failing Dangling}
