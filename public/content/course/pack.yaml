version: 1
title: Ordering deployments with Argo CD

lessons:
  # Lesson 1: first-sync
  - id: first-sync
    title: Your first sync
    minutes: 7
    summary: Git, a cluster and an Application, and the three questions that Argo CD answers about them.
    shortPath: true

  - id: default-order
    title: The order you get for free
    minutes: 7
    summary: What Argo CD applies first when you tell it nothing, and why that is often enough.
    shortPath: true

  - id: sync-waves
    title: Sync waves
    minutes: 8
    summary: Number your objects, so that one group is ready before the next begins.
    shortPath: true

  - id: health-gate
    title: The health gate
    minutes: 10
    summary: What a wave waits for, what it does not, and what happens when the wait never ends.
    shortPath: true

  - id: hooks
    title: Hooks
    minutes: 10
    summary: Run a migration before each release, and a test after it.
    shortPath: true

  - id: hook-cleanup
    title: Cleaning up hooks
    minutes: 8
    summary: When finished hooks are deleted, and how to keep the logs that you will need.
    shortPath: true

  - id: lab
    title: "Lab: an ordered deploy"
    minutes: 10
    summary: Deploy a migration, an app and a smoke test from the terminal, one step at a time.
    shortPath: true

  - id: migrations
    title: Migrations, smoke tests and seeds
    minutes: 10
    summary: Write hooks that are safe to repeat, forgive a lost request, and never hang.

  - id: failure
    title: When a sync fails
    minutes: 10
    summary: What a failure leaves behind, how you hear of it, and how you get back.

  - id: crds
    title: CRDs and operators
    minutes: 10
    summary: Sync a kind that the cluster does not know yet, and make a wave wait for it.

  - id: helm-hooks
    title: Helm hooks
    minutes: 8
    summary: What becomes of a chart's hooks when Argo CD deploys it.

  # Lesson 12: automation

  # Lesson 13: drift

  # Lesson 14: deletion

  # Lesson 15: many-apps

  # Lesson 16: diagnosis

challenges:
  # The six core exercises
  - id: namespace-first
    title: Put the namespace first
    level: beginner
    summary: Your first sync wave, and what order you get without one.
    lesson: sync-waves
    shortPath: true
  - id: presync-migration
    title: Migrate before the app
    level: beginner
    summary: Turn a plain Job into a hook that tidies up after itself.
    lesson: hook-cleanup
    shortPath: true
  - id: backup-before-migrate
    title: Back up before you migrate
    level: intermediate
    summary: Two hooks in one phase run at the same time, unless you say otherwise.
    lesson: hooks
    shortPath: true
  - id: fail-fast-rollout
    title: Fail fast on a bad image
    level: intermediate
    summary: A rollout that cannot work holds the sync for ten minutes.
    lesson: health-gate
    shortPath: true
  - id: crd-before-resource
    title: A CRD before its resource
    level: advanced
    summary: When a new kind needs your help, and when it does not.
    lesson: crds
    shortPath: true
  - id: order-two-apps
    title: Order two applications
    level: advanced
    summary: Waves stop at the edge of an application. Make one wait for another.
    shortPath: true

  - id: read-the-three-words
    title: Read the three words
    level: beginner
    kind: question
    summary: Three screens from a week on call. What does each one tell you?
    lesson: first-sync
  - id: green-sync-broken-app
    title: A green sync and a broken app
    level: beginner
    kind: incident
    summary: The release went through, says Argo CD. So why is the new version not running?
    lesson: first-sync

  - id: sort-it-yourself
    title: Sort it yourself
    level: beginner
    kind: question
    summary: Numbered files, numbered names and a new kind. What goes first?
    lesson: default-order
  - id: tidied-into-a-knot
    title: Tidied into a knot
    level: beginner
    summary: The files work in production, and fail on an empty cluster.
    lesson: default-order

  - id: database-first
    title: The database first
    level: beginner
    summary: An API starts before its database, and serves an empty shop.
    lesson: sync-waves
  - id: waves-that-do-nothing
    title: Waves that do nothing
    level: beginner
    summary: Three people added waves, and everything still starts at once.
    lesson: sync-waves
  - id: nine-waves
    title: Nine waves
    level: intermediate
    summary: A deploy takes well over a minute. Get it down to 45 seconds.
    lesson: sync-waves

  - id: no-address
    title: A sync that waits for the shop
    level: beginner
    summary: Every pod is ready, and the next wave never comes.
    lesson: health-gate
  - id: claim-holds-the-wave
    title: No error and no pod
    level: intermediate
    kind: incident
    summary: A first deploy has been running for a quarter of an hour.
    lesson: health-gate
  - id: gate-opens-early
    title: A gate that opens too early
    level: intermediate
    summary: The waves are right, and the second one still does not wait.
    lesson: health-gate

  - id: smoke-test-too-early
    title: Smoke tests that miss the fire
    level: beginner
    summary: Two broken releases, and two tests that did not notice.
    lesson: hooks
  - id: hook-needs-a-secret
    title: It works in staging
    level: intermediate
    kind: incident
    summary: The first sync in production never gets past its migration.
    lesson: hooks

  - id: hook-jobs-pile-up
    title: Hook Jobs pile up
    level: intermediate
    summary: The hook has a delete policy, and four hundred Jobs all the same.
    lesson: hook-cleanup
  - id: keep-the-evidence
    title: Keep the evidence
    level: intermediate
    summary: A test fails once a week, and there is never a log to read.
    lesson: hook-cleanup

  # Challenges of lesson 7: lab

  # Challenges of lesson 8: migrations

  # Challenges of lesson 9: failure

  # Challenges of lesson 10: crds

  # Challenges of lesson 11: helm-hooks

  # Challenges of lesson 12: automation

  # Challenges of lesson 13: drift

  # Challenges of lesson 14: deletion

  # Challenges of lesson 15: many-apps

  # Challenges of lesson 16: diagnosis

reference:
  # Reference: cheat-sheet

  # Reference: glossary

  # Reference: symptoms

  # Reference: myths
