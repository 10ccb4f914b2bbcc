questions:
  - id: canary-or-blue-green
    ask: How does a canary differ from blue-green?
    answer: A canary gives the new version a small share first, and more in steps, so few users meet a fault. Blue-green starts a
      full second set of pods, which I can test through a preview Service, and then moves all the traffic at once. It needs twice
      the pods for a while. Both come from Argo Rollouts. Argo CD only applies the Rollout and reads its health.
    points:
    - A canary moves traffic in steps
    - Blue-green switches at once, and needs twice the pods
    - Argo Rollouts does both, not Argo CD
    followUp:
      ask: With no traffic router, what does a weight of 25 mean?
      answer: A quarter of the pods, as near as whole pods allow.
    figures:
    - id: a-canary
      from: rollouts/paused
      title: A canary
      claims:
      - rollout: { of: Rollout web, pods: { "shop/web:1.0": 3, "shop/web:2.0": 1 } }
      after: One pod of four has the new version.
    - id: a-switch
      from: rollouts/blue-green
      title: Blue-green
      claims:
      - sometime: { rollout: { of: Rollout web, pods: { "shop/web:1.0": 2, "shop/web:2.0": 2 } } }
      - rollout: { of: Rollout web, services: { web: "shop/web:2.0" } }
      after: Both versions ran in full, and then the Service switched.
  - id: paused-canary-and-postsync
    ask: An app has a Rollout and a PostSync test. During a release, the canary reaches a pause with no duration. What does the
      sync do?
    choose:
    - text: It keeps running until someone acts
      because: A paused Rollout is Suspended, and PostSync waits for Healthy.
      right: true
      claims:
      - app: { phase: Running, health: Suspended }
    - text: It runs the test against the canary
      because: PostSync starts only when everything is Healthy.
      claims:
      - happens: Job smoke runs
    - text: It fails at the progress deadline
      because: The deadline does not count a pause.
      claims:
      - happens: sync fails
    - text: It succeeds, and skips the test
      because: A full sync skips no hook.
      claims:
      - happens: sync succeeds
    answer: It waits, with no time limit. The test runs only after a promotion, when the new version has all the pods.
    figures:
    - id: paused-canary-and-postsync
      from: rollouts/paused
      title: A paused canary
      claims:
      - never: Job smoke runs
      after: The test has not run.
  - id: automatic-rollback
    ask: A canary fails its analysis. What is rolled back, and what do you do next?
    answer: Only the pods. The Rollout aborts and scales the stable version up again. Git and the spec keep the new image, so the
      app is Synced and Degraded, and self-heal does nothing. Migrations and ConfigMaps from that commit stay changed. I would
      revert the commit, or retry the Rollout if the analysis itself was at fault.
    points:
    - Only the pods go back
    - The app is Synced and Degraded
    - Migrations and settings stay changed
    - Revert in Git, or retry
    followUp:
      ask: Does the revert go through the canary's steps?
      answer: Not after an abort, as it asks for the stable version. After a promotion it does.
    expected:
      answer: Argo rolls the release back automatically.
      say: The traffic does go back by itself. The release does not, until Git changes.
      claims:
      - app: { health: Healthy }
    figures:
    - id: automatic-rollback
      from: rollouts/aborted
      title: An abort
      claims:
      - app: { sync: Synced, health: Degraded }
      - table: { name: coupons }
      - field: { of: ConfigMap payments, path: data.API, is: v2 }
      after: The pods are those of 1.0. All else is 2.0.
    - id: revert-after-abort
      from: rollouts/reverted
      title: The revert
      claims:
      - succeeds
      - never: Rollout web runs
      after: No pod had to start.
  - id: pipeline-and-canary
    ask: Your pipeline ran `argocd app sync` and went green, and then the canary aborted. Why was it green, and what would you change?
    answer: With nothing after the Rollout, the sync succeeds as soon as the manifest is applied, before any analysis. I would
      have the pipeline wait for health too, and alert on Degraded. A later wave or a PostSync hook also makes the sync wait, and
      fail on an abort. The price is that the sync stays open through every pause, and blocks the next one.
    points:
    - The sync does not wait for its last wave
    - Wait for health, or alert on Degraded
    - A later wave or PostSync makes an abort fail the sync
    - An open sync blocks the next
    followUp:
      ask: Would a SyncFail hook have run?
      answer: No. The sync had already succeeded.
    figures:
    - id: pipeline-and-canary
      from: rollouts/aborted
      title: Nothing follows the Rollout
      claims:
      - order: [sync succeeds, Rollout web is aborted]
      after: The sync ended first.
    - id: abort-in-a-sync
      from: rollouts/paused
      title: A PostSync hook follows it
      steps:
      - release: { shop/web: "2.0" }
      - sync
      - run: kubectl argo rollouts abort web -n demo
      claims:
      - order: [Rollout web is aborted, sync fails]
      after: This sync was still waiting, so the abort failed it.
