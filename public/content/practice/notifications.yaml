questions:
  - id: set-up-an-alert
    ask: What does it take for Argo CD to post to Slack after a sync?
    answer: |
      Three keys in `argocd-notifications-cm`: a service that says how to reach Slack, a trigger with a condition on the
      Application, and a template for the text. Then a subscription, usually an annotation on the Application, names the
      trigger, the service and the channel. Without it nothing is sent.
    points:
      - A service, a trigger and a template
      - They live in `argocd-notifications-cm`
      - A subscription says who is told
    followUp:
      ask: How do you subscribe fifty apps?
      answer: Annotate their AppProject, or list default `subscriptions` in the ConfigMap.
    figures:
      - id: unsubscribed
        from: notifications/first-message
        title: A sync with no subscription
        claims: [messages: { are: 0 }, succeeds]
        after: Nobody was told.
      - id: subscribed
        from: notifications/false-comfort
        title: The same sync with one
        show: [notifications.yaml, Application]
        steps: [sync]
        claims: [messages: { to: shop-team, are: 1 }]
        after: "`shop-team` was told."

  - id: success-message-bad-image
    ask: |
      A trigger fires when the last sync's phase is `Succeeded`. The app is one Deployment, with no hooks or waves. You
      release an image that does not exist. What do the subscribers get?
    answer: The usual message, at once. The sync succeeds when the Deployment is applied, and the trigger does not ask about health.
    choose:
      - text: The usual message, straight away
        right: true
        because: The sync does not wait for its last wave to be Healthy.
        claims: [at: [5, messages: { are: 1 }], app: { phase: Succeeded, health: Degraded }]
      - text: A message that the sync has failed
        because: The sync did not fail, and no trigger asks about that.
        claims: [app: { phase: Failed }]
      - text: Nothing, as the sync never ends
        because: With no later wave or hook, nothing waits for the pods.
        claims: [hangs]
      - text: Nothing, as the app is not Healthy
        because: The condition does not look at health.
        claims: [messages: { are: 0 }]
    figures:
      - id: bad-image-announced
        from: notifications/false-comfort
        title: A release whose image does not exist
        show: []
        setup: [sync]
        steps: [release: { shop/web: "2.0" }, unpushed: shop/web, sync]
        claims: [messages: { containing: [is out], are: 1 }, app: { health: Degraded }]
        after: The release was announced, and none of its pods ever started.

  - id: trigger-or-syncfail
    ask: To alert on a failed deploy, would you use a SyncFail hook or a notification?
    answer: |
      A notification. A SyncFail hook is part of the sync, so it does not run when the dry run fails, when the sync is
      terminated, or when the app breaks later. A trigger watches the Application from outside, and can ask about the
      operation and about health. I keep SyncFail for cleaning up.
    points:
      - A failed dry run starts no hook
      - A trigger watches from outside the sync
      - Alert on Degraded health too
    followUp:
      ask: What do both of them miss?
      answer: A sync that hangs, since it never fails. Give each hook an `activeDeadlineSeconds`.
    expected:
      answer: A SyncFail hook reports every failed sync.
      say: It reports those that get past the dry run and then fail by themselves.
      claims: [happens: Job alert runs]
    figures:
      - id: dry-run-reported
        from: notifications/hook-or-trigger
        title: A sync fails in its dry run
        claims: [never: Job alert runs, messages: { to: on-call, are: 1 }]
        after: The hook never ran. The trigger told `on-call`.

  - id: once-per-commit
    ask: |
      A trigger on a successful sync has `oncePer` set to the synced commit. You sync one commit twice, and then a second
      commit once. How many messages are sent?
    answer: Two. `oncePer` lets a trigger fire once for each value of its field. Without it, each of the three syncs would send one.
    choose:
      - text: One, for the first sync
        because: A new commit is a new value.
        claims: [messages: { are: 1 }]
      - text: Two, one for each commit
        right: true
        because: The repeated sync has a value that was already announced.
        claims: [messages: { are: 2 }]
      - text: Three, one for each sync
        because: That is what happens without `oncePer`.
        claims: [messages: { are: 3 }]
      - text: One a minute while it holds
        because: A condition that stays true sends nothing more.
        claims: [messages: { are: 4.. }]
    figures:
      - id: two-commits-once-each
        from: notifications/false-comfort
        title: Three syncs of two commits
        edits:
          - replace:
              file: notifications.yaml
              text: "send: [released]"
              with: "oncePer: app.status.operationState.syncResult.revision\n      send: [released]"
        show: []
        steps: &three [sync, wait: 60, sync, release: { shop/web: "2.0" }, sync]
        claims: [count: { of: sync starts, is: 3 }, messages: { are: 2 }]
        after: Each commit was announced once.
      - id: two-commits-every-sync
        from: notifications/false-comfort
        title: The same without oncePer
        show: []
        steps: *three
        claims: [messages: { are: 3 }]
        after: Each sync was announced.

  - id: alert-on-drift
    ask: Production is synced by hand. How do you hear of drift, and what does that alert miss?
    answer: |
      I write a trigger on the sync status being OutOfSync, since the catalogue has none. It fires when the status changes,
      so it cannot tell drift from a new commit, and it says nothing more while the app stays OutOfSync. A commit that waits
      therefore hides any drift after it, so I keep that wait short.
    points:
      - A trigger of your own, on OutOfSync
      - A new commit fires it too
      - It is silent while the app stays OutOfSync
    followUp:
      ask: Which drift never makes the app OutOfSync?
      answer: A field that Git has never set, and one that `ignoreDifferences` covers.
    expected:
      answer: Subscribe to the built-in out-of-sync trigger.
      say: The catalogue covers failed syncs, Degraded health and an Unknown status. OutOfSync takes two lines of your own.
    figures:
      - id: drift-reported
        from: notifications/out-of-sync
        title: A change by hand
        steps: [&scale { run: kubectl scale deployment web --replicas 5 -n demo }]
        claims: [messages: { are: 1 }, app: { sync: OutOfSync }]
        after: The team was told at once.
      - id: drift-hidden
        from: notifications/out-of-sync
        title: The same change, while a commit waits
        steps: [release: { shop/web: "2.0" }, commit: { message: Release 2.0 }, settle, expect: { messages: { are: 1 } }, *scale]
        claims: [messages: { are: 1 }, app: { sync: OutOfSync }]
        after: The commit brought a message, and the change by hand brought none.
