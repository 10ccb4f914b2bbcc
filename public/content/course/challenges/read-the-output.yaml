parts:
  - id: failed
    title: A sync that failed
    situation: |
      "The smoke test is broken again," writes a colleague, and pastes this. Some lines and columns are cut.

      ```text
      $ argocd app get demo --show-operation
      Sync Status:    Synced
      Health Status:  Degraded
      Phase:          Failed
      Duration:       2m0s
      Message:        one or more synchronization
                      tasks completed unsuccessfully

      KIND        NAME  STATUS  HEALTH    HOOK
      Deployment  api   Synced  Degraded

      $ kubectl get pods -n demo
      NAME   READY  STATUS   RESTARTS
      api-…  0/1    Running  0

      $ kubectl logs deployment/api -n demo
      Starting up
      ```

      Why did the sync fail?
    files:
      api.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: api
        spec:
          progressDeadlineSeconds: 120
          selector:
            matchLabels:
              app: api
          template:
            metadata:
              labels:
                app: api
            spec:
              containers:
                - name: api
                  image: shop/api:1.0
                  readinessProbe:
                    tcpSocket:
                      port: 8080
                  command: [sh, -ec]
                  args:
                    - |
                      echo "Starting up"
                      until curl -fs http://cache/; do
                        sleep 10
                      done
                      ./server
      smoke.yaml: |
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: smoke
          annotations:
            argocd.argoproj.io/hook: PostSync
        spec:
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: smoke
                  image: shop/tools:1.0
                  command: [sh, -c, curl -fsS http://api/]
    task:
      question:
        choose:
          - text: The smoke test ran, and could not reach `api`.
            because: A hook that has run has a row and a pod. This one has neither, as PostSync never began.
            claims: [happens: Job smoke runs]
          - text: The server in `api` crashed, again and again.
            because: That would show as restarts, and as `CrashLoopBackOff`.
            claims: [happens: Deployment api shows CrashLoopBackOff]
          - text: The readiness probe of `api` never passed.
            right: true
            because: Running with `0/1` ready and no restarts means just that. After two minutes the Deployment reached its progress deadline.
            claims:
              - command:
                  run: argocd app get demo --show-operation; kubectl get pods -n demo; kubectl logs deployment/api -n demo
                  prints:
                    - "Sync Status: Synced"
                    - "Health Status: Degraded"
                    - "Phase: Failed"
                    - "Duration: 2m0s"
                    - one or more synchronization tasks completed unsuccessfully
                    - api Synced Degraded
                    - 0/1 Running 0
                    - Starting up
                  omits: [smoke]
          - text: The image of `api` took too long to pull.
            because: The container is Running and has written a log, so it has its image.
            claims: [happens: Deployment api shows ImagePullBackOff]
    lesson: |
      What is absent is evidence too. With no row for the hook, the sync never got that far, and the fault lies before it.

      Here `api` waits for a cache that nobody deployed, so it never opens the port that its probe tries.

  - id: never-synced
    title: A sync that changes nothing
    situation: |
      The next day they write again: "I added a variable, and I have synced three times. Nobody else touches this cluster."

      ```text
      $ argocd app get demo --show-operation
      Sync Status:    OutOfSync
      Health Status:  Healthy
      Phase:          Succeeded
      Message:        successfully synced (all tasks run)

      KIND        NAME  STATUS     HEALTH
      Deployment  web   OutOfSync  Healthy

      $ argocd app diff demo
      ===== apps/Deployment demo/web ======
      >       env:
      >       - name: CURRENCY
      >         value: EUR
      ```

      Why does the app stay OutOfSync?
    files:
      web.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: shop/web:1.0
              env:
                - name: CURRENCY
                  value: EUR
    task:
      question:
        choose:
          - text: Argo CD is comparing with a stale cache, and needs a hard refresh.
            because: The variable really is absent from the cluster, so a fresh look finds the same.
            claims: [command: { run: argocd app get demo --hard-refresh, omits: [OutOfSync] }]
          - text: "`env` is in the wrong place, so Kubernetes drops it each time."
            right: true
            because: It belongs inside the container. A pod has no such field, and an unknown field is dropped without failing the sync.
            claims:
              - app: { sync: OutOfSync, health: Healthy, phase: Succeeded, message: successfully synced (all tasks run) }
              - field: { of: Deployment web, path: spec.template.spec.env, is: null }
              - command:
                  run: argocd app sync demo; argocd app diff demo
                  prints: [web OutOfSync Healthy, "===== apps/Deployment demo/web ======", "> env: > - name: CURRENCY > value: EUR"]
          - text: The pod template is immutable, so the change needs `Force=true`.
            because: A Job's is, but not a Deployment's. And a refused change would have failed the sync.
            claims: [app: { phase: Failed }]
          - text: The cluster has a variable that Git lacks, and pruning is off.
            because: Lines with `>` are what Git has and the cluster lacks. Besides, pruning removes objects, not fields.
            claims: [command: { run: argocd app diff demo, prints: ["< env"] }]
    lesson: |
      Succeeded and still OutOfSync means that the cluster did not keep what it was given. Either something changed it
      back, or Kubernetes did not know the field. Check the spelling and the indentation of what the diff shows.
