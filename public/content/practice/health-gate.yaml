questions:
  - id: bad-image-in-last-wave
    ask: This application has a ConfigMap and then a Deployment whose image does not exist. You sync it. How does the sync end?
    choose:
      - text: It succeeds, and only the app's health shows the fault
        right: true
        because: Nothing comes after the Deployment, so there is nothing to hold back.
        claims: [app: { phase: Succeeded, sync: Synced, health: Degraded }]
      - text: It waits for ever for the Deployment to become Healthy
        because: A Deployment has a progress deadline, and the last wave is not waited for anyway.
        claims: [hangs]
      - text: It fails when the progress deadline passes, after ten minutes
        because: That needs a later wave or a PostSync hook.
        claims: [happens: sync fails]
      - text: It fails at once, as the dry run cannot find the image
        because: A dry run checks the manifest. Only the node ever looks for the image.
        claims: [failsWithin: 10]
    answer: >-
      Argo CD waits for a wave only so that it can start the next. The last wave is not waited for unless it holds a hook, so this sync
      succeeds as soon as the Deployment is applied. The app is Progressing, and Degraded after the deadline. Add a PostSync hook and
      the sync waits, and fails.
    figures:
      - id: bad-image
        title: A bad image in the last wave
        show: [web.yaml, settings.yaml]
        files:
          settings.yaml: |
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: settings
          web.yaml: |
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: web
              annotations:
                argocd.argoproj.io/sync-wave: "1"
            spec:
              selector:
                matchLabels: { app: web }
              template:
                metadata:
                  labels: { app: web }
                spec:
                  containers:
                    - { name: web, image: "nginx:missing" }
        claims:
          - order: [sync succeeds, app is Degraded]
        after: The sync succeeded within seconds. The app turned Degraded ten minutes later.
      - id: bad-image-and-hook
        from: bad-image
        title: The same with a PostSync hook
        show: [smoke-test.yaml]
        files:
          smoke-test.yaml: |
            apiVersion: batch/v1
            kind: Job
            metadata:
              name: smoke-test
              annotations:
                argocd.argoproj.io/hook: PostSync
            spec:
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - { name: test, image: busybox, command: [sleep, "2"] }
        claims:
          - time: { to: sync fails, is: 600..620 }
          - never: Job smoke-test is applied
        after: Now something comes after `web`, so the sync waited for it and failed at the deadline.
