# SQLite needs a local or block volume. It is not safe on NFS.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: journal
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recorder
  labels:
    app.kubernetes.io/name: kubectl-ready
spec:
  replicas: 1
  strategy:
    type: Recreate # the volume attaches to one node at a time
  selector:
    matchLabels:
      app.kubernetes.io/name: kubectl-ready
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubectl-ready
    spec:
      serviceAccountName: recorder
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: recorder
          image: kubectl-ready
          # Pods, revisions, ConfigMaps and events are recorded with the workloads.
          args:
            - record
            - deployments,statefulsets,daemonsets,jobs,cronjobs,services,ingresses,persistentvolumeclaims,horizontalpodautoscalers,nodes
            - --all-namespaces
            - --keep=7d
            - --max-size=512Mi
          env:
            # The default journal is on the volume, so `journal export` needs no flag.
            - name: XDG_STATE_HOME
              value: /data
            - name: HOME
              value: /tmp
          resources:
            requests:
              cpu: 50m
              memory: 128Mi
            limits:
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: journal
              mountPath: /data
            - name: scratch
              mountPath: /tmp
      volumes:
        - name: journal
          persistentVolumeClaim:
            claimName: journal
        # `journal export` makes its copy here before it sends it.
        - name: scratch
          emptyDir:
            sizeLimit: 1Gi
