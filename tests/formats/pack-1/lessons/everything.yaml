blocks:
  - text: See [a myth](#/reference/myths/every-sync) and [a challenge](#/challenges/heal).
  - figure:
      id: hooks
      title: Two hooks and an app
      files: &files
        hooks.yaml: |
          apiVersion: batch/v1
          kind: Job
          metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PreSync}}
          spec:
            backoffLimit: 0
            template:
              spec:
                restartPolicy: Never
                containers: [{name: a, image: "shop/db:1", command: [sh, -ec, migrate-db]}]
          ---
          apiVersion: batch/v1
          kind: Job
          metadata: {generateName: seed-, annotations: {argocd.argoproj.io/hook: PreSync}}
          spec:
            template:
              spec:
                restartPolicy: Never
                containers:
                  - name: a
                    image: shop/db:1
                    command: [sh, -ec, 'psql -c "CREATE TABLE IF NOT EXISTS users (id int); INSERT INTO users VALUES (1)"']
        web.yaml: |
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            replicas: 1
            selector: {matchLabels: {app: web}}
            template:
              metadata: {labels: {app: web}}
              spec: {containers: [{name: web, image: "shop/web:1"}]}
          ---
          {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
      show: [hooks.yaml]
      panels: [cluster]
      setup:
        - programs: { migrate-db: { seconds: 4, prints: Applied 2 migrations } }
      steps: [sync, expect: succeeds, without: ConfigMap settings, release: { shop/web: "2" }, sync]
      predict:
        ask: In which order?
        order: [Deployment web is applied, Job migrate is applied, ConfigMap settings is applied]
      claims:
        - order: [migrate-db starts, migrate-db finishes, Job migrate succeeds, Deployment web is created, sync ends]
        - together: [Job migrate is created, Job seed-* is created]
        - count: { of: migrate-db starts, is: 2 }
        - count: { of: Job seed-* runs, is: 2 }
        - count: { of: Job migrate is applied, is: 2 }
        - count: { of: sync succeeds, is: 2.. }
        - time: { from: migrate-db starts, to: migrate-db finishes, is: 4 }
        - earlierWave: [Job migrate, Deployment demo/web]
        - happens: ConfigMap settings is pruned
        - happens: Deployment web is updated
        - never: sync fails
        - absent: ConfigMap settings
        - managed: Deployment web
        - kept: migrate-db
        - not: { cleanedUp: migrate-db }
        - objects: { named: Job seed-*, are: 2 }
        - table: { name: users, rows: 2, column: id }
        - log: { of: Job migrate, contains: Applied 2 }
        - field: { of: Deployment web, path: spec.template.spec.containers.0.image, is: "shop/web:2" }
        - field: { of: Job migrate, path: metadata.annotations.argocd\.argoproj\.io/hook, contains: Pre }
        - field: { of: Deployment web, path: spec.paused, is: null }
        - resource: { of: Deployment web, sync: Synced, health: Healthy }
        - app: { name: demo, history: 2, retries: 0, onHead: true, message: successfully synced }
        - at: [2, all: [app: { phase: Running }, absent: Deployment web]]
        - sometime: { exists: ConfigMap settings }
        - any: [hangs, succeeds]
        - command: { run: kubectl get deploy -n demo, prints: [web 1/1], omits: [migrate], exit: 0 }
      after: That was all.
      commands:
        - { run: kubectl get pods -n demo, at: 3, prints: [Running], omits: [web], say: So far. }
      try:
        ask: Remove the migration's Job when it succeeds.
        open: hooks.yaml
        goal: [cleanedUp: migrate-db]
        hint: A policy.
        solution: [annotate: { object: Job migrate, with: { argocd.argoproj.io/hook-delete-policy: HookSucceeded } }]
        after: Gone.
  - commands:
      - { run: git log --oneline, prints: [Add the manifests] }

  - figure:
      id: stuck
      title: A hook hangs
      from: hooks
      steps:
        - fault: { hang: Job migrate }
        - sync
        - expect: hangs
        - run: argocd app terminate-op demo
      predict:
        ask: How does it end?
        choose:
          - { text: Failed, right: true, because: It was terminated., claims: [app: { phase: Failed }] }
          - { text: Succeeded, because: It was terminated., claims: [succeeds] }

  - figure:
      id: automated
      title: Retries, a poll and a deletion
      from: hooks
      application: { spec: { syncPolicy: { automated: { selfHeal: true } } } }
      steps:
        - fault: { fail: Job migrate }
        - sync
        - expect: { app: { phase: Failed, retries: 5, condition: SyncError } }
        - expect: { all: [count: { of: sync retries, is: 5 }, happens: Job migrate fails] }
        - fault: { lift: Job migrate }
        - commit: { message: Scale, edits: [set: { object: Deployment web, path: spec.replicas, to: 2 }] }
        - settle
        - expect: succeeds
        - mark
        - run: argocd app delete demo -y
      claims:
        - order: [deletion starts, Deployment web is deleted, deletion of demo ends]
        - never: sync starts
        - absent: Application demo

  - figure:
      id: faults
      title: Other trouble
      from: hooks
      steps:
        - apply: "{apiVersion: v1, kind: ConfigMap, metadata: {name: by-hand, namespace: default}}"
        - unpushed: shop/web
        - edit: [application: { spec: { revisionHistoryLimit: 3 } }]
        - push
        - fault: { rejectWrites: 1 }
        - fault: { slow: { of: Deployment web, seconds: 5 } }
        - fault: { unready: Deployment web }
        - fault: { load: { of: Deployment web, replicas: 3 } }
        - wait: 5
        - sync
      claims:
        - exists: ConfigMap default/by-hand
        - field: { of: Application demo, path: spec.revisionHistoryLimit, is: 3 }
        - order: [Deployment web shows ImagePullBackOff, app is Degraded]

  - lab:
      id: lab
      title: A lab
      app: shop
      files: *files
      steps:
        - title: Create it
          say: Create the application.
          run: >-
            argocd app create shop --repo https://git.example.com/demo.git --path .
            --dest-server https://kubernetes.default.svc --dest-namespace default
          done: [exists: Application shop]
        - { title: Sync it, say: Sync it., run: argocd app sync shop, done: [succeeds], after: Done. }
        - { title: Look, say: List the Jobs., run: kubectl get jobs -n default, sees: [migrate Complete] }
recap: [That is all.]
