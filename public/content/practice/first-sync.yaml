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
