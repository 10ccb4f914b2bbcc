topics:
  - id: first-sync
    title: Sync status and health

  - id: free-order
    title: The default order

  - id: sync-waves
    title: Sync waves

  - id: health-gate
    title: The health gate
    questions:
      - { id: bad-image-in-last-wave, level: mid, choice: true }

  - id: hooks
    title: Hooks
    questions:
      - { id: waves-against-hooks, level: junior, essential: true }

  - id: hook-clean-up
    title: Delete policies

  - id: lab
    title: An ordered deploy

  - id: migrations
    title: Migrations and smoke tests

  - id: failures
    title: Failure and retry

  - id: crds
    title: CRDs and operators
    questions:
      - { id: crd-with-its-resource, level: senior, essential: true }

  - id: helm-hooks
    title: Helm hooks

  - id: automation
    title: Automated sync

  - id: drift
    title: Drift and sync options

  - id: deletion
    title: Deletion

  - id: many-apps
    title: Many applications

  - id: stuck-sync
    title: Stuck syncs
