# Servers for clients that connect to dns+tcp://gridflux:7070. See docs/kubernetes.md.
apiVersion: v1
kind: Service
metadata:
  name: gridflux
spec:
  # Headless: the name gives the address of each pod that is ready.
  clusterIP: None
  selector: {app: gridflux}
  ports:
    - {name: tcp, port: 7070}
    - {name: http, port: 7080}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridflux
spec:
  replicas: 2
  selector:
    matchLabels: {app: gridflux}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # The cluster's DNS and a client's Java may each keep an answer for 30 s. So clients know a new pod before an old one goes.
  minReadySeconds: 65
  template:
    metadata:
      labels: {app: gridflux}
    spec:
      # More than drainTimeoutMs.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: gridflux
          image: gridflux:1.3.0
          env:
            - name: GRIDFLUX_TOKEN
              valueFrom:
                secretKeyRef: {name: gridflux, key: token}
          ports:
            - {name: tcp, containerPort: 7070}
            - {name: http, containerPort: 7080}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            # Java takes its number of processors from the limit, and without one from the node.
            limits: {cpu: 2, memory: 1Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        # More than maxSpillBytes.
        - name: tmp
          emptyDir: {sizeLimit: 5Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gridflux
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gridflux}
