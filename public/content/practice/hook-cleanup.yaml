questions:
  - id: three-delete-policies
    ask: What are the hook delete policies, and which would you give a migration?
    answer: '`BeforeHookCreation`, the default, deletes the old hook just before the new one is made. `HookSucceeded` deletes
      it when the whole sync succeeds, and `HookFailed` when it fails. I use the first two together: a good sync leaves nothing,
      and a failed one keeps its logs without blocking the next. Naming any policy drops the default.'
    points:
    - All three, and the default
    - They follow the whole sync
    - Naming one drops the default
    followUp:
      ask: Why avoid `HookFailed`?
      answer: It deletes the logs that explain the failure.
    expected:
      answer: Use `HookSucceeded` alone.
      say: Agree that it keeps the logs of a failure. Add that with a fixed name you also list `BeforeHookCreation`, or that
        Job fails the next sync.
    figures:
    - id: three-delete-policies
      from: hook-cleanup/in-the-way
      title: HookSucceeded alone
      claims:
      - never: migrate-db starts
      - happens: sync fails
      after: The old failed Job blocked this sync.
    - id: three-delete-policies-2
      from: hook-cleanup/whole-sync
      title: A later failure
      claims:
      - happens: Job migrate succeeds
      - exists: Job migrate
      after: The sync failed, so the Job stayed.
  - id: generated-names-pile-up
    ask: A hook has `generateName` and no delete policy. How many of its Jobs remain after three good syncs?
    choose:
    - text: Three
      because: No name is ever used again.
      right: true
      claims:
      - objects:
          are: 3
          named: Job migrate-*
    - text: Just one
      because: That needs a fixed name.
    - text: None
      because: That needs `HookSucceeded`.
    - text: Two
      because: Argo CD keeps no fixed number of runs.
    answer: Three. The default policy deletes only a hook of the same name, and each run has a new one. Add `HookSucceeded`.
    figures:
    - id: generated-names-pile-up
      from: hook-cleanup/generate-name
      title: Three syncs
      claims:
      - objects:
          named: Job migrate-*
          are: 3
      after: Every run stayed.
