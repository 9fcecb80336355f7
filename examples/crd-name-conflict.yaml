apiVersion: kubectl-ready/v1
kind: Snapshot
now: "2026-12-25T06:43:46.807078Z"
serverVersion: v1.34.3
clientOffset:
  seconds: 0.3010895252227783
  error: 0.4927555322647095
defaultNamespace: default
catalog:
  added:
  - {group: "", version: v1, kind: ComponentStatus, plural: componentstatuses, namespaced: false, singular: componentstatus, shortNames: [cs], categories: [], hasStatus: false, verbs: [get, list]}
  - {group: storage.example, version: v1, kind: Backup, plural: backups, namespaced: true, singular: backup, shortNames: [bk], categories: [], hasStatus: true, verbs: [get, list, watch]}
reads:
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, coverage: complete, query: {name: buckets.storage.example}}
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, coverage: complete, query: {}}
attachments:
  question/v1:
    words:
    - crd/buckets.storage.example
    saved_default: default
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: backups.storage.example
    uid: 824d72ee-b752-42d1-b928-d3f68fb4fc1b
    resourceVersion: "226"
    generation: 1
    creationTimestamp: "2026-12-16T06:43:25Z"
    managedFields:
    - {manager: tests, operation: Apply, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-16T06:43:25Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}, 'f:shortNames': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: helm, operation: Apply, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-16T06:43:25Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}, 'f:shortNames': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: kube-apiserver, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-16T06:43:25Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:acceptedNames': {'f:kind': {}, 'f:listKind': {}, 'f:plural': {}, 'f:shortNames': {}, 'f:singular': {}}, 'f:conditions': {'k:{"type":"Established"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"NamesAccepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
  spec:
    group: storage.example
    names:
      plural: backups
      singular: backup
      shortNames:
      - bk
      kind: Backup
      listKind: BackupList
    scope: Namespaced
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
      subresources:
        status: {}
    conversion:
      strategy: None
  status:
    conditions:
    - type: NamesAccepted
      status: "True"
      lastTransitionTime: "2026-12-25T06:43:25Z"
      reason: NoConflicts
      message: no conflicts found
    - type: Established
      status: "True"
      lastTransitionTime: "2026-12-25T06:43:25Z"
      reason: InitialNamesAccepted
      message: the initial names have been accepted
    acceptedNames:
      plural: backups
      singular: backup
      shortNames:
      - bk
      kind: Backup
      listKind: BackupList
    storedVersions:
    - v1
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: buckets.storage.example
    uid: 2edd2fc0-d3cb-441c-9c6e-0381bcb85f9d
    resourceVersion: "228"
    generation: 1
    creationTimestamp: "2026-12-25T06:43:25Z"
    managedFields:
    - {manager: helm, operation: Apply, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:43:25Z", fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:group': {}, 'f:names': {'f:kind': {}, 'f:plural': {}, 'f:shortNames': {}}, 'f:scope': {}, 'f:versions': {}}}}
    - {manager: kube-apiserver, operation: Update, apiVersion: apiextensions.k8s.io/v1, time: "2026-12-25T06:43:25Z", fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:acceptedNames': {'f:kind': {}, 'f:listKind': {}, 'f:plural': {}, 'f:singular': {}}, 'f:conditions': {'k:{"type":"Established"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"NamesAccepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}}}, subresource: status}
  spec:
    group: storage.example
    names:
      plural: buckets
      singular: bucket
      shortNames:
      - bk
      kind: Bucket
      listKind: BucketList
    scope: Namespaced
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
      subresources:
        status: {}
    conversion:
      strategy: None
  status:
    conditions:
    - type: NamesAccepted
      status: "False"
      lastTransitionTime: "2026-12-25T06:43:25Z"
      reason: ShortNamesConflict
      message: '"bk" is already in use'
    - type: Established
      status: "False"
      lastTransitionTime: "2026-12-25T06:43:25Z"
      reason: NotAccepted
      message: not all names are accepted
    acceptedNames:
      plural: buckets
      singular: bucket
      kind: Bucket
      listKind: BucketList
    storedVersions:
    - v1
