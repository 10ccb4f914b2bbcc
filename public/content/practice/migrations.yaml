questions:
  - id: idempotent-migration
    ask: Why does a PreSync migration have to be idempotent?
    answer: It runs at every full sync, not only when the schema changes. A bare `CREATE TABLE` works once and then fails, and
      a failed PreSync hook blocks the release. So I use `IF NOT EXISTS`, or a tool that records which migrations it has applied.
    points:
    - Hooks run at each full sync
    - A failure blocks the release
    - Guards, or a migration tool
    followUp:
      ask: Does a self-heal run it?
      answer: No. Nor does a selective sync or a rollback.
    expected:
      answer: Hooks run on every sync, self-heal included.
      say: Agree that it must be safe to repeat. Say "every full sync", and add that self-heal skips hooks.
    figures:
    - id: idempotent-migration
      from: migrations/second-run
      title: The second release
      claims:
      - happens: Job migrate fails
      - never: Deployment web is updated
      after: The second run failed, and `web` stayed as it was.
  - id: migration-waits-for-lock
    ask: A PreSync Job with no deadline waits for a lock that is never released. By default, what does the sync do?
    choose:
    - text: It stays Running for ever
      because: Nothing limits the wait.
      right: true
      claims:
      - hangs
    - text: It fails after ten minutes
      because: That deadline belongs to Deployments.
    - text: It fails at the `backoffLimit`
      because: The pod never fails.
    - text: It goes on to the next phase
      because: The hook must succeed first.
    answer: It waits for ever. A sync has no time limit by default, and `backoffLimit` counts only failures. Set `activeDeadlineSeconds`
      on the Job.
    figures:
    - id: migration-waits-for-lock
      from: migrations/deadline
      title: A held lock
      claims:
      - hangs
      after: Nothing ends the wait.
