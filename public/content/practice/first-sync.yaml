questions:
  - id: synced-but-degraded
    ask: How can an app be Synced and Degraded at once?
    answer: They answer different questions. Synced means that the cluster matches Git. Health says whether the live objects
      work. If Git names an image that does not exist, Argo CD applies it faithfully, and the Deployment turns Degraded at its
      progress deadline. I would look at the pods, and fix the cause in Git.
    points:
    - Sync status compares with Git
    - Health is about the live objects
    - An example, such as a bad image
    followUp:
      ask: Would another sync help?
      answer: No. It would apply the same manifest.
    figures:
    - id: synced-but-degraded
      from: first-sync/bad-image
      title: A bad image
      claims:
      - app:
          sync: Synced
          health: Degraded
      after: The cluster matches Git, and Git is wrong.
  - id: scaled-by-hand
    ask: Git says how many replicas to run. Someone scales up by hand, and the pods start. Self-heal is off. What does the app
      show?
    choose:
    - text: OutOfSync and Healthy
      because: It differs from Git, and works.
      right: true
      claims:
      - app:
          health: Healthy
          sync: OutOfSync
    - text: OutOfSync and Degraded
      because: Drift does not affect health.
    - text: Synced and Healthy
      because: Live changes are compared too.
    - text: Synced and Progressing
      because: The pods are ready, and the count differs.
    answer: OutOfSync, as the replicas differ from Git, and Healthy, as the pods work.
    figures:
    - id: scaled-by-hand
      from: first-sync/by-hand
      title: Scaled by hand
      claims:
      - app:
          sync: OutOfSync
          health: Healthy
      after: Only the sync status stayed changed.
  - id: new-app-does-nothing
    ask: You create an Application and nothing is deployed. Why?
    answer: Creating it only tells Argo CD what to compare. It finds objects in Git that the cluster lacks, and reports OutOfSync
      and Missing. Applying them is a separate step, the sync, which is manual by default.
    points:
    - Comparing is not syncing
    - Sync is manual by default
    followUp:
      ask: Would a refresh deploy it?
      answer: No. A refresh only compares again.
    figures:
    - id: new-app-does-nothing
      from: first-sync/created
      title: A new app
      claims:
      - app:
          sync: OutOfSync
          health: Missing
          phase: None
      after: No sync has run.
  - id: pipeline-trusts-sync
    ask: Your pipeline goes green when the sync succeeds. Is the release working?
    answer: Not necessarily. With no waves or hooks, the sync succeeds once Kubernetes accepts the manifests, while the pods
      are still starting. The pipeline should also wait for health, or the app should have a PostSync test.
    points:
    - Success means applied
    - Health comes later
    followUp:
      ask: Which command waits for health?
      answer: '`argocd app wait` with `--health` and a timeout.'
    figures:
    - id: pipeline-trusts-sync
      from: first-sync/synced
      title: A sync
      claims:
      - order:
        - sync succeeds
        - Deployment web is Healthy
      after: The sync ended first.
