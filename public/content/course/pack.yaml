version: 1
title: The core exercises
challenges:
  - id: namespace-first
    title: Put the namespace first
    level: beginner
    summary: Your first sync wave, and what order you get without one.
  - id: presync-migration
    title: Migrate before the app
    level: beginner
    summary: Turn a plain Job into a hook that tidies up after itself.
  - id: backup-before-migrate
    title: Back up before you migrate
    level: intermediate
    summary: Two hooks in one phase run at the same time, unless you say otherwise.
  - id: fail-fast-rollout
    title: Fail fast on a bad image
    level: intermediate
    summary: A rollout that cannot work holds the sync for ten minutes.
  - id: crd-before-resource
    title: A CRD before its resource
    level: advanced
    summary: When a new kind needs your help, and when it does not.
  - id: order-two-apps
    title: Order two applications
    level: advanced
    summary: Waves stop at the edge of an application. Make one wait for another.
