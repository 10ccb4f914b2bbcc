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
  - id: stuck-on-a-wave
    ask: A sync never gets past one wave. How do you find out why, and get it moving?
    answer: I run `argocd app get` and read what the operation is waiting for. Then I look at that resource and its events.
      Progressing or Suspended holds a wave, and an unbound claim has no deadline. A running sync stays on its commit, so I
      push the fix, terminate the operation and sync again.
    points:
    - Waves wait for health
    - Find the resource that it waits for
    - Fix, terminate, sync again
    followUp:
      ask: Does `--timeout` end the sync?
      answer: No. It only stops the command from waiting.
    expected:
      answer: A Degraded resource holds the wave for ever.
      say: Agree that health is the gate. Then add that Progressing holds it, while Degraded fails the sync.
    figures:
    - id: stuck-on-a-wave
      from: health-gate/fix-pushed
      title: A fix alone
      claims:
      - hangs
      - app:
          phase: Running
          onHead: false
      after: The sync still waits, on the old commit.
    - id: stuck-on-a-wave-2
      from: health-gate/deadline
      title: Degraded
      claims:
      - happens: sync fails
      - never: Deployment web is applied
      after: A Degraded resource failed the sync.
