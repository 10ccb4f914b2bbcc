questions:
  - id: helm-hooks-under-argo
    ask: A chart has a `pre-upgrade` Job. Does it run under Argo CD?
    answer: Yes. Argo CD only renders the chart, then reads Helm's annotations itself. Both `pre-install` and `pre-upgrade` become PreSync,
      and the `post-` pair PostSync. It cannot tell an install from an upgrade, so they all run in every full sync, the first included.
    points:
    - Helm only renders
    - Hooks map to PreSync and PostSync
    - Install and upgrade hooks both run every time
    followUp:
      ask: What does that ask of the Job?
      answer: It must be idempotent, and cope with an empty cluster.
    expected:
      answer: '`pre-install` runs on the first sync, and `pre-upgrade` on later ones.'
      say: That is how Helm does it. Argo CD has only syncs, so both run each time.
    figures:
    - id: helm-hooks-under-argo-1
      from: helm-hooks/first-install
      title: The first sync of a chart
      claims:
      - together:
        - Job prepare is created
        - Job backup is created
      - order:
        - Job backup succeeds
        - Deployment web is applied
      after: Both hooks ran in the first sync.
    - id: helm-hooks-under-argo-2
      from: helm-hooks/upgrade
      title: The second sync of the chart
      claims:
      - happens: Job prepare runs
      - happens: Job backup runs
      after: Both ran again.
  - id: helm-test-hook
    ask: 'What does Argo CD do with a Job marked `helm.sh/hook: test`?'
    answer: It never applies it, and the sync succeeds without it. Rollback hooks are left out too. To run the test, add an Argo CD PostSync
      annotation.
    choose:
    - text: It leaves it out of the sync
      because: No phase matches it.
      right: true
      claims:
      - order:
        - Deployment web is Healthy
        - Job welcome is created
      - never: Job check is applied
      - succeeds
    - text: It runs it as a PostSync hook
      because: That takes an Argo CD annotation.
    - text: It applies it as a plain Job
      because: It still counts as a hook.
    - text: It fails the sync as invalid
      because: It is dropped silently.
    figures:
    - id: helm-test-hook-1
      from: helm-hooks/post-and-test
      title: A post-install hook and a test
      claims:
      - order:
        - Deployment web is Healthy
        - Job welcome is created
      - never: Job check is applied
      - succeeds
      show: []
      after: '`check` was never applied.'
  - id: helm-weights
    ask: What becomes of a chart's hook weights and delete policies?
    answer: Both carry over. A weight becomes a wave, lowest first, and no weight means zero. The delete policies map to Argo CD's own
      three, so `hook-succeeded` acts as HookSucceeded.
    points:
    - A weight is a wave
    - Delete policies carry over
    followUp:
      ask: What about equal weights?
      answer: They run together, where Helm runs them one by one.
    figures:
    - id: helm-weights-1
      from: helm-hooks/weights
      title: Three hooks with weights
      claims:
      - order:
        - Job notice succeeds
        - Job backup is created
        - Job backup succeeds
        - Job migrate is created
      - absent: Job migrate
      - exists: Job backup
      after: The Jobs ran by weight, and `migrate` was deleted.
  - id: helm-and-argo-annotation
    ask: One Job has both Helm's `post-install` and Argo CD's `PreSync`. When does it run?
    answer: Once, in PreSync. A valid Argo CD hook annotation wins over Helm's, on that object alone. So you can move a chart's hook without
      breaking it for Helm users.
    choose:
    - text: Once, before the app is applied
      because: Argo CD's annotation wins.
      right: true
      claims:
      - count:
          of: Job welcome runs
          is: 1
      - order:
        - Job welcome succeeds
        - Deployment web is applied
    - text: Once, after the app is Healthy
      because: Helm's annotation is ignored here.
    - text: Twice, before and after the app
      because: They are not added together.
    - text: Never, as the two are in conflict
      because: There is no conflict.
    figures:
    - id: helm-and-argo-annotation-1
      from: helm-hooks/both
      title: Two annotations on one Job
      claims:
      - count:
          of: Job welcome runs
          is: 1
      - order:
        - Job welcome succeeds
        - Deployment web is applied
      show: []
      after: '`welcome` ran once, before `web`.'
  - id: helm-post-install-timing
    ask: A chart installs with Helm but hangs under Argo CD. Its pods need a `post-install` Job to become ready. Why?
    answer: By default Helm runs that Job as soon as the manifests are applied. Argo CD makes it PostSync, which waits for health. So
      the pods wait for the Job, and the Job for the pods. I would make it a Sync hook in the pods' wave.
    points:
    - PostSync waits for health
    - Helm by default does not
    - Move the hook earlier
    followUp:
      ask: Would plain Helm ever hang too?
      answer: Yes, with `--wait`.
    figures:
    - id: helm-post-install-timing-1
      from: helm-hooks/post-and-test
      title: A post-install hook and a test
      claims:
      - order:
        - Deployment web is Healthy
        - Job welcome is created
      - never: Job check is applied
      - succeeds
      after: The hook was created only once `web` was Healthy.
