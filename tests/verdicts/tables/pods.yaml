# Each entry is an object and what is expected of it. It is 10:00 on 2026-03-12.
defaults: {type: v1 Pod, spec: {nodeName: n1, containers: [{name: app}]}}
cases:
  ready:
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-03-12T09:00:00Z"}]
      containerStatuses: [{name: app, ready: true}]
    expect: {verdict: Ready Running, counts: [1, 1], since: "09:00", by: "status.conditions[Ready]"}
  a sidecar counts and an init container does not:
    spec: {containers: [{name: app}], initContainers: [{name: setup}, {name: proxy, restartPolicy: Always}]}
    status:
      phase: Running
      conditions: [{type: Ready, status: "True"}]
      initContainerStatuses: [{name: setup, ready: true}, {name: proxy, ready: true}]
      containerStatuses: [{name: app, ready: true}]
    expect: {verdict: Ready Running, counts: [2, 2], since: null}
  completed:
    status:
      phase: Succeeded
      conditions: [{type: Ready, status: "False", reason: PodCompleted}]
      containerStatuses: [{name: app, state: {terminated: {exitCode: 0, finishedAt: "2026-03-12T09:30:00Z"}}}]
    expect: {verdict: Ready Completed, since: "09:30"}
  evicted:
    status: {phase: Failed, reason: Evicted, message: low on memory}
    expect: {verdict: Failing Evicted, final: true, message: low on memory}
  a failed pod is not blamed on its killed sidecar:
    spec: {containers: [{name: app}], initContainers: [{name: proxy, restartPolicy: Always}]}
    status:
      phase: Failed
      initContainerStatuses: [{name: proxy, state: {terminated: {exitCode: 143, reason: Error}}}]
      containerStatuses: [{name: app, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]
    expect: {verdict: Failing OOMKilled, final: true}
  a crash loop may heal:
    status:
      phase: Running
      containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}}]
    expect: {verdict: Failing CrashLoopBackOff, counts: [0, 1]}
  between two crashes:
    status:
      phase: Running
      containerStatuses:
        - name: app
          restartCount: 4
          state: {running: {startedAt: "2026-03-12T09:59:58Z"}}
          lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-12T09:58:00Z"}}
    expect: {verdict: Failing Restarting}
  an init container failed:
    status:
      phase: Pending
      initContainerStatuses: [{name: setup, state: {terminated: {exitCode: 1, reason: Error}}}]
      containerStatuses: [{name: app, state: {waiting: {reason: PodInitializing}}}]
    expect: {verdict: "Failing Init:Error"}
  the second init container runs:
    status:
      phase: Pending
      initContainerStatuses: [{name: a, state: {terminated: {exitCode: 0}}}, {name: b, state: {running: {}}}]
    expect: {verdict: "Progressing Init:1/2"}
  creating:
    status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
    expect: {verdict: Progressing ContainerCreating}
  briefly unschedulable:
    spec: {containers: [{name: app}]}
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: "2026-03-12T09:59:00Z"}]
    expect: {verdict: Progressing Unschedulable, since: "09:59"}
  long unschedulable:
    spec: {containers: [{name: app}]}
    status:
      phase: Pending
      conditions: &unschedulable
        - {type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: "2026-03-12T09:00:00Z"}
    expect: {verdict: Failing Unschedulable}
  a preemption is making room:
    spec: {containers: [{name: app}]}
    status: {phase: Pending, nominatedNodeName: n1, conditions: *unschedulable}
    expect: {verdict: Progressing Unschedulable}
  scheduling gate:
    spec: {containers: [{name: app}], schedulingGates: [{name: example.com/quota}]}
    status: {phase: Pending}
    expect: {verdict: Suspended SchedulingGated}
  long unready:
    status: &unready
      phase: Running
      containerStatuses: [{name: app, ready: false, state: {running: {startedAt: "2026-03-12T09:45:00Z"}}}]
    expect: {verdict: Failing NotReady}
  within its startup probe's budget:
    spec: {containers: [{name: app, startupProbe: {failureThreshold: 120}}]}
    status: *unready
    expect: {verdict: Progressing NotReady}
  a readiness gate is closed:
    spec: {containers: [{name: app}], readinessGates: [{conditionType: example.com/lb}]}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", reason: ReadinessGatesNotReady}]
      containerStatuses: [{name: app, ready: true, state: {running: {}}}]
    expect: {verdict: Progressing ReadinessGatesNotReady, message: example.com/lb}
  on a lost node:
    status:
      phase: Running
      conditions: [{type: Ready, status: "False"}, {type: ContainersReady, status: "True"}]
      containerStatuses: [{name: app, ready: true, state: {running: {}}}]
    expect: {verdict: Failing NodeNotReady, counts: [1, 1]}
  the kubelet has not seen a new image:
    metadata: {generation: 2}
    status: {phase: Running, observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
    expect: {verdict: Progressing NotObserved, stale: true}
  terminating since its grace period began:
    metadata: {deletionTimestamp: "2026-03-12T10:01:00Z", deletionGracePeriodSeconds: 120}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
    expect: {verdict: Terminating Terminating, since: "09:59"}
