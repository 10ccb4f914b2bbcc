questions:
  - id: waves-against-hooks
    ask: Argo CD has both sync waves and hooks. What is each one for, and how do they differ?
    answer: >-
      Both put a sync in order. A wave is a number on a resource: lower waves go first, and the next starts once this one is
      healthy. A hook is a piece of work, usually a Job, tied to a phase: before the sync, during it, after it, or on failure. It runs
      at every full sync and does not count towards sync status. So waves order what stays, and hooks run tasks around it. They
      combine: the phase decides first, then the wave within it.
    points:
      - Waves order resources, lowest number first
      - The next wave waits for this one to be healthy
      - Hooks are tasks tied to a phase, and run again at each full sync
      - Phase comes before wave, and waves also order the hooks of one phase
    followUp:
      ask: A PreSync hook is in wave 5 and a ConfigMap is in wave -1. Which goes first?
      answer: The hook. The whole PreSync phase ends before any wave of the Sync phase starts.
    figures:
      - id: waves-and-hooks
        title: Two waves between two hooks
        show: [migrate.yaml, settings.yaml]
        files:
          migrate.yaml: |
            apiVersion: batch/v1
            kind: Job
            metadata:
              name: migrate
              annotations:
                argocd.argoproj.io/hook: PreSync
                argocd.argoproj.io/sync-wave: "5"
            spec:
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - { name: migrate, image: busybox, command: [sleep, "4"] }
          settings.yaml: |
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: settings
              annotations:
                argocd.argoproj.io/sync-wave: "-1"
          web.yaml: |
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: web
            spec:
              selector:
                matchLabels: { app: web }
              template:
                metadata:
                  labels: { app: web }
                spec:
                  containers:
                    - { name: web, image: "nginx:1.27" }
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
          - order:
              - Job migrate succeeds
              - ConfigMap settings is applied
              - Deployment web is applied
              - Deployment web is Healthy
              - Job smoke-test is applied
          - succeeds
        after: The hook in wave 5 ran before the ConfigMap in wave -1, and the smoke test waited for `web` to be Healthy.
      - id: hooks-run-again
        from: waves-and-hooks
        title: A second sync, with nothing changed
        setup: [sync]
        claims:
          - happens: Job migrate runs
          - happens: Job smoke-test runs
          - never: Deployment web is updated
        after: Both hooks ran again. The resources were already as Git says, so nothing happened to them.
  - id: sync-hook-or-plain
    ask: How does a Sync hook differ from an ordinary resource?
    answer: 'Both are applied in the Sync phase, by wave. An ordinary resource should exist: it is compared with Git, and left
      alone if it matches. A hook should happen: it is created afresh at each full sync, follows a delete policy, and does not
      count towards sync status.'
    points:
    - Same phase, different life cycle
    - A hook runs at each full sync
    - A plain Job runs once
    followUp:
      ask: What if you edit the image of a plain Job?
      answer: The sync fails, as its pod template is immutable.
    figures:
    - id: sync-hook-or-plain
      from: hooks/again
      title: A second sync
      claims:
      - happens: Job check runs
      - never: Job import runs
      after: Only the hook ran again.
  - id: misspelt-phase
    ask: A Job has a misspelt phase as its only hook value. What does a sync do with it?
    choose:
    - text: Leaves it out silently
      because: It is a hook that belongs to no phase.
      right: true
      claims:
      - never: Job migrate is applied
      - app:
          phase: Succeeded
    - text: Applies it as a plain Job
      because: The annotation still makes it a hook.
    - text: Fails with an error
      because: The value is not validated.
    - text: Runs it as a Sync hook
      because: There is no fallback phase.
    answer: It drops the Job without a word, and succeeds. After adding a hook, check that it ran.
    figures:
    - id: misspelt-phase
      from: hooks/skip
      title: A misspelt phase
      claims:
      - never: Job migrate is applied
      - app:
          phase: Succeeded
      after: The migration never ran.
  - id: name-the-phases
    ask: Name the phases of a sync, with a use for a hook in each.
    answer: PreSync runs first, for a migration. Sync applies the ordinary resources, and any Sync hooks among them. PostSync
      runs once those are healthy, for a smoke test. SyncFail runs if a step fails, to alert or clean up.
    points:
    - PreSync, Sync, PostSync
    - PostSync waits for health
    - SyncFail on failure
    followUp:
      ask: Which other hook values exist?
      answer: Skip, PreDelete and PostDelete.
    figures:
    - id: name-the-phases
      from: hooks/phases
      title: Three phases
      claims:
      - order:
        - Job migrate succeeds
        - Deployment web is applied
        - Deployment web is Healthy
        - Job smoke is created
      after: Each waited for the last.
  - id: presync-fails
    ask: What happens to a release when its PreSync hook fails?
    answer: The sync stops and is marked Failed. No ordinary resource is applied, so whatever was running stays. PostSync hooks
      do not run, and SyncFail hooks do. Argo CD does not undo what the hook itself changed.
    points:
    - Resources are not applied
    - SyncFail runs, PostSync does not
    followUp:
      ask: Who undoes half a migration?
      answer: You do, so run it in a transaction where you can.
    figures:
    - id: presync-fails
      from: hooks/sync-fail
      title: A failed hook
      claims:
      - order:
        - Job migrate fails
        - Job alert is applied
      - never: Deployment web is applied
      - never: Job smoke is applied
      after: Only the alert followed.
  - id: hook-reads-old-config
    ask: A release changes a ConfigMap, but its PreSync hook sees the old value. Why?
    answer: The ConfigMap belongs to the Sync phase, which starts only after PreSync. I would make the hook a Sync hook, in
      a wave between the ConfigMap and the workload. Or I would give it its own ConfigMap, as an earlier PreSync hook.
    points:
    - PreSync sees the old cluster
    - Move the hook or its input
    followUp:
      ask: Would a negative wave on the ConfigMap help?
      answer: No. Phase beats wave.
    figures:
    - id: hook-reads-old-config
      from: hooks/relies
      title: Old settings
      claims:
      - log:
          of: Job migrate
          contains: Using old-db
      after: It read the old host.
  - id: backup-before-migration
    ask: A backup and a migration are both PreSync hooks. How do you make the backup finish first?
    answer: I put the migration in a higher wave. Hooks that share a phase and a wave run together, whatever their names. Each
      phase goes through its own waves, and waits for the hooks in each.
    points:
    - One wave runs in parallel
    - Waves order hooks too
    followUp:
      ask: Is any phase different?
      answer: SyncFail hooks ignore waves and start together.
    figures:
    - id: backup-before-migration
      from: hooks/phase-beats-wave
      title: Separate waves
      edits:
      - annotate:
          object: Job migrate
          with:
            argocd.argoproj.io/sync-wave: '10'
      claims:
      - order:
        - Job backup succeeds
        - Job migrate runs
      after: The migration waited.
  - id: selective-sync-hooks
    ask: An app has PreSync and PostSync hooks. You sync just its Deployment with `--resource`. Which run?
    choose:
    - text: Neither hook
      because: Hooks need a full sync.
      right: true
      claims:
      - happens: Deployment web is applied
      - never: Job migrate runs
      - never: Job smoke runs
    - text: Both hooks
      because: That is a full sync.
    - text: Only PreSync
      because: It is skipped too.
    - text: Only PostSync
      because: It is skipped as well.
    answer: Neither. A selective sync skips hooks, so new code can go out without its migration.
    figures:
    - id: selective-sync-hooks
      from: hooks/phases
      title: A selective sync
      setup:
      - sync
      steps:
      - run: argocd app sync demo --resource apps:Deployment:web
      claims:
      - happens: Deployment web is applied
      - never: Job migrate runs
      - never: Job smoke runs
      after: No hook ran.
