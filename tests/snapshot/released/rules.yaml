# Every key of a rule file that release 0.1.0 knows.
apiVersion: kubectl-ready/v1
kind: Rules
rules:
  - groups: [db.example.com]
    kinds: [Database]
    versions: ["v1*"]
    summary: Serving
    good: [Replicated]
    bad: [SplitBrain]
    ignore: ["Backup*"]
    ignoreFields: [status.lastError]
    reasons:
      Progressing: [LeaderLost]
      Failing: [DiskFull]
      Suspended: [Hibernating]
    counts: {ready: status.voters, desired: spec.members}
    needsStatus: true
    cases:
      - when: {field: status.code, is: [2, 3]}
        state: Failing
        reason: Rejected
        messageFrom: status.detail
        final: true
      - when: {annotation: db.example.com/mood, is: asleep}
        state: Suspended
        message: It sleeps.
      - when: {field: spec.flavour, is: retired}
        state: Failing
      - when:
          - {condition: Serving, is: "True", reason: "*"}
          - {field: status.endpoint, present: false}
        state: Progressing
        reason: NoEndpoint
