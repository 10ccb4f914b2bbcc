parts:
  - id: out-of-sync
    title: One word is not green
    situation: |
      You are on call, and the app `demo` shows this. It is synced by hand.

      | Sync status | Health | Last operation |
      | --- | --- | --- |
      | OutOfSync | Healthy | Succeeded |

      Which story fits all three words?
    task:
      question:
        choose:
          - text: A release was synced, and its new pods keep crashing.
            because: The cluster would match Git, so the app would be Synced. Health would show the crashes.
          - text: A sync was tried, and Kubernetes refused a manifest.
            because: That can leave an app OutOfSync and Healthy, but the last operation would say Failed.
          - text: A release was pushed, and nobody has synced it yet.
            right: true
            because: Git has moved on, the old version still works, and the last sync is the one that deployed it.
          - text: A sync has begun, and is still applying the release.
            because: Then the last operation would say Running.
    lesson: |
      OutOfSync does not mean broken. It says only that Git and the cluster differ, because one of them has changed.

  - id: failed
    title: A red word that will not go away
    situation: |
      On Monday a sync failed, because Kubernetes refused a changed Deployment. The team reverted that commit in Git, and
      did nothing else. On Friday the app shows this.

      | Sync status | Health | Last operation |
      | --- | --- | --- |
      | Synced | Healthy | Failed |

      What is wrong in the cluster right now?
    task:
      question:
        choose:
          - text: "Nothing: it matches Git and it works."
            right: true
            because: The revert made Git match the cluster again. Failed is Monday's result, as no sync has run since.
          - text: Some pods are failing to start.
            because: Health would be Progressing or Degraded.
          - text: It still holds Monday's bad manifest.
            because: Kubernetes refused that manifest. And if the cluster differed from Git, the app would be OutOfSync.
          - text: Argo CD is still trying Monday's sync.
            because: A sync that is still trying is Running. Failed means that it is over.
    lesson: |
      Sync status and health are about *now*. The last operation is history, and stays as it is until the next sync.

  - id: announce
    title: When to say that it is live
    situation: |
      A moment after you sync version 2.0, the app shows this.

      | Sync status | Health | Last operation |
      | --- | --- | --- |
      | Synced | Progressing | Succeeded |

      Your manager asks whether 2.0 is live. What do you know?
    task:
      question:
        choose:
          - text: It is live, because the sync Succeeded.
            because: Succeeded says that Kubernetes accepted the manifests. The pods come afterwards.
          - text: It is live, because the app is Synced.
            because: Synced says that the Deployment matches Git. It does not look at the pods.
          - text: It has gone wrong, because the app is not Healthy.
            because: Every good release is Progressing for a while too.
          - text: It is too early to say, because of the health.
            right: true
            because: Progressing can end in Healthy or in Degraded. Only then do you know.
    lesson: |
      Of the three words, only health says whether a release works. `argocd app wait demo --health` waits for it.
