defaults: {type: apps/v1 Deployment, metadata: {generation: 2}, spec: {replicas: 3}}
cases:
  available:
    status: &all {observedGeneration: 2, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3}
    expect: {verdict: Ready Available, counts: [3, 3], since: null}
  no status:
    expect: {verdict: Progressing NoStatus, stale: true, counts: [0, 3]}
  too few ready:
    status: {<<: *all, readyReplicas: 1, availableReplicas: 1}
    expect: {verdict: Progressing PodsNotReady, counts: [1, 3]}
  within minReadySeconds:
    spec: {replicas: 3, minReadySeconds: 30}
    status: {<<: *all, availableReplicas: null}
    expect: {verdict: Progressing PodsNotAvailable}
  mid-rollout with all old pods ready:
    status: {<<: *all, replicas: 4, updatedReplicas: 1}
    expect: {verdict: Progressing RollingOut}
  an old pod remains:
    status: {<<: *all, replicas: 4}
    expect: {verdict: Progressing RollingOut}
  deadline passed:
    status: &late
      <<: *all
      updatedReplicas: 1
      conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]
    expect: {verdict: Failing ProgressDeadlineExceeded, final: true}
  an earlier generation's deadline:
    status: {<<: *late, observedGeneration: 1}
    expect: {verdict: Progressing NotObserved, stale: true}
  pods refused:
    status: {observedGeneration: 2, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}
    expect: {verdict: Failing FailedCreate}
  paused:
    spec: {replicas: 3, paused: true}
    status: *all
    expect: {verdict: Suspended Paused}
  scaled to zero:
    spec: {replicas: 0}
    status: {observedGeneration: 2}
    expect: {verdict: Ready ScaledToZero, counts: [0, 0]}
  scaling to zero:
    spec: {replicas: 0}
    status: *all
    expect: {verdict: Progressing ScalingDown}
  a new ReplicationController:
    type: v1 ReplicationController
    status: {replicas: 0}
    expect: {verdict: Progressing NoStatus, stale: true}
  StatefulSet mid-rollout:
    type: apps/v1 StatefulSet
    status: &changing {<<: *all, updatedReplicas: 1, currentRevision: a, updateRevision: b}
    expect: {verdict: Progressing RollingOut}
  StatefulSet at its partition:
    type: apps/v1 StatefulSet
    spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}
    status: *changing
    expect: {verdict: Ready Partitioned}
  StatefulSet short of its partition:
    type: apps/v1 StatefulSet
    spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 1}}}
    status: *changing
    expect: {verdict: Progressing RollingOut}
  StatefulSet on delete:
    type: apps/v1 StatefulSet
    spec: {replicas: 3, updateStrategy: {type: OnDelete}}
    status: *changing
    expect: {verdict: Ready OnDelete}
  StatefulSet rolling back:
    type: apps/v1 StatefulSet
    status: {<<: *changing, updateRevision: a}
    expect: {verdict: Progressing RollingOut}
  DaemonSet mid-rollout:
    type: apps/v1 DaemonSet
    status: &daemons
      observedGeneration: 2
      desiredNumberScheduled: 2
      currentNumberScheduled: 2
      updatedNumberScheduled: 1
      numberReady: 2
      numberAvailable: 2
    expect: {verdict: Progressing RollingOut, counts: [2, 2]}
  DaemonSet on delete:
    type: apps/v1 DaemonSet
    spec: {updateStrategy: {type: OnDelete}}
    status: *daemons
    expect: {verdict: Ready OnDelete}
  DaemonSet that no controller has seen:
    type: apps/v1 DaemonSet
    status: {desiredNumberScheduled: 0, numberReady: 0}
    expect: {verdict: Progressing NoStatus, stale: true}
  DaemonSet with no eligible node:
    type: apps/v1 DaemonSet
    status: {observedGeneration: 2, desiredNumberScheduled: 0}
    expect: {verdict: Ready NoNodes}
  Job retrying:
    type: batch/v1 Job
    status: {active: 1, failed: 2}
    expect: {verdict: Progressing Running, counts: [0, 1]}
  Job doomed:
    type: batch/v1 Job
    status: {conditions: [{type: FailureTarget, status: "True", reason: DeadlineExceeded}]}
    expect: {verdict: Failing DeadlineExceeded, final: true}
  Job suspended:
    type: batch/v1 Job
    spec: {suspend: true}
    expect: {verdict: Suspended Suspended}
  CronJob before its first run:
    type: batch/v1 CronJob
    expect: {verdict: Ready Scheduled}
  CronJob whose last run succeeded:
    type: batch/v1 CronJob
    status: {lastScheduleTime: "2026-03-12T09:00:00Z", lastSuccessfulTime: "2026-03-12T09:01:00Z"}
    expect: {verdict: Ready LastRunSucceeded}
  CronJob whose last run failed:
    type: batch/v1 CronJob
    status: {lastScheduleTime: "2026-03-12T09:00:00Z", lastSuccessfulTime: "2026-03-12T08:01:00Z"}
    expect: {verdict: Failing LastRunFailed}
  CronJob that never succeeded:
    type: batch/v1 CronJob
    status: {lastScheduleTime: "2026-03-12T09:00:00Z"}
    expect: {verdict: Failing LastRunFailed}
  CronJob that keeps no successful Jobs:
    type: batch/v1 CronJob
    spec: {successfulJobsHistoryLimit: 0}
    status: {lastScheduleTime: "2026-03-12T09:00:00Z"}
    expect: {verdict: Unknown OutcomeNotRecorded}
  CronJob that keeps no successful Jobs on a cluster that records them:
    type: batch/v1 CronJob
    spec: {successfulJobsHistoryLimit: 0}
    status: {lastScheduleTime: "2026-03-12T09:00:00Z", lastSuccessfulTime: "2026-03-12T08:01:00Z"}
    expect: {verdict: Failing LastRunFailed}
  CronJob of a cluster that records no successes:
    type: batch/v1beta1 CronJob
    status: {lastScheduleTime: "2026-03-12T09:00:00Z"}
    expect: {verdict: Unknown OutcomeNotRecorded}
  DaemonSet whose selector matches no node:
    type: apps/v1 DaemonSet
    spec: {template: {spec: {nodeSelector: {disk: sdd}}}}
    status: {observedGeneration: 2, desiredNumberScheduled: 0}
    expect: {verdict: Ready NoNodes, message: disk=sdd}
