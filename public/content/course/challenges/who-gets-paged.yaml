parts:
  - id: bad-image
    title: An image that does not exist
    situation: |
      Your team's only alarm is the SyncFail hook `page`. These two files are the whole application, and the image's tag does
      not exist. You sync it.

      When is the team paged?
    files:
      web.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          progressDeadlineSeconds: 120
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
                  image: shop/web:missing
      page.yaml: |
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: page
          annotations:
            argocd.argoproj.io/hook: SyncFail
        spec:
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: shop/tools:1.0
                  command: [sh, -ec]
                  args:
                    - |
                      echo Paging the team
    task:
      question:
        choose:
          - text: At once, when Kubernetes refuses the Deployment.
            because: Kubernetes accepts it. Nobody looks for the image until a pod needs it.
            claims: [happens: Deployment web fails]
          - text: After two minutes, when the Deployment turns Degraded.
            because: It does turn Degraded, but no sync is waiting for it by then.
            claims: [happens: Job page runs]
          - text: Never, because the sync has already succeeded.
            right: true
            because: The last wave is not waited for, and a SyncFail hook does not change that.
            claims: [never: Job page runs, app: { phase: Succeeded, health: Degraded }]
          - text: Never, because the sync stays Running for good.
            because: No later wave or PostSync hook makes it wait.
            claims: [hangs]
    lesson: |
      SyncFail reports on the sync, not on the app. With a PostSync hook, the sync would have waited for `web`, failed at the
      deadline, and paged the team.

  - id: four-failures
    title: Four failed syncs
    situation: |
      The team adds a migration and a smoke test. Over the next month, four syncs end as Failed, and only one of them pages
      anybody. Which one?
    task:
      question:
        choose:
          - text: A manifest had a kind that the cluster did not know.
            because: That fails the dry run, before any phase starts.
          - text: Kubernetes refused a change to a Deployment's selector.
            right: true
            because: The manifest passed the dry run, and was refused when its wave came. That runs SyncFail.
          - text: Someone terminated a sync whose migration had hung.
            because: Terminating deletes the running hook, and starts nothing more.
          - text: A new ConfigMap's manifest had been left without a name.
            because: The dry run catches that, so no phase starts.
    lesson: |
      SyncFail runs only when a sync has passed its dry run and then fails by itself. For an alarm that you can rely on, watch
      the Application's operation and health from outside the sync.
