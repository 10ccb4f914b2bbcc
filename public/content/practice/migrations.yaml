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
  - id: seed-runs-again
    ask: Every sync is green, but your seed rows keep multiplying. Why?
    answer: The seed is a hook, so it runs at each full sync, and Argo CD sees only that it exited well. No hook runs just once.
      The script must check for its rows first, or insert against a unique key.
    points:
    - Hooks run again
    - Guard the insert
    followUp:
      ask: How would you test for this?
      answer: Sync twice, and count the rows.
    figures:
    - id: seed-runs-again
      from: migrations/seed
      title: Three syncs
      claims:
      - count:
          of: sync succeeds
          is: 3
      - table:
          name: countries
          rows: 6
      after: Two rows became six.
  - id: flaky-smoke-test
    ask: One lost request makes your smoke test fail a good release. What do you change?
    answer: I let the test try again, in its script or with a small `backoffLimit`. The hook fails only when the Job does. I
      add `activeDeadlineSeconds` too, so that it cannot hold the sync for ever.
    points:
    - Retry within the Job
    - Bound the time
    followUp:
      ask: Why not retry the whole sync?
      answer: That can run the other hooks again too.
    figures:
    - id: flaky-smoke-test
      from: migrations/flaky
      title: A false alarm
      claims:
      - app:
          health: Healthy
          phase: Failed
      after: A good release was marked Failed.
  - id: migration-password
    ask: How does a PreSync migration get its database password?
    answer: From a Secret that exists before the sync, put there by a secrets operator or another app. It stays out of Git.
      An ordinary Secret in the same app would come too late on the first sync, as PreSync runs before it is applied.
    points:
    - No plain password in Git
    - It must exist before PreSync
    followUp:
      ask: Can you avoid a password?
      answer: Yes, with workload identity. Its ServiceAccount must exist first too.
    figures:
    - id: migration-password
      from: migrations/credentials
      title: A Secret made earlier
      claims:
      - exists: Secret db-login
      - succeeds
      after: The hook found it.
  - id: old-code-new-schema
    ask: Why must a PreSync migration work with the old code too?
    answer: The old pods keep serving while it runs, and until the rollout ends. If the release fails, they stay on the new
      schema. So I add columns in one release, and remove old ones in a later one.
    points:
    - Old pods meet the new schema
    - Add first, remove later
    followUp:
      ask: Does a rollback undo the migration?
      answer: No. It runs no hooks.
    figures:
    - id: old-code-new-schema
      from: hooks/phases
      title: A second release
      setup:
      - sync
      steps:
      - release:
          shop/web: '2.0'
      - sync
      claims:
      - order:
        - Job migrate succeeds
        - Deployment web is updated
      after: The old version ran throughout the migration.
  - id: bare-create-table
    ask: A PreSync hook runs a bare `CREATE TABLE`. The first release worked. What does the second do?
    choose:
    - text: Fails before the rollout
      because: The table already exists.
      right: true
      claims:
      - happens: Job migrate fails
      - never: Deployment web is updated
    - text: Fails after the rollout
      because: PreSync comes first.
    - text: Skips the finished hook
      because: Hooks run at each full sync.
    - text: Succeeds with a warning
      because: A failed hook fails the sync.
    answer: It fails in PreSync, as the table exists, and the old version stays. Use `IF NOT EXISTS`.
    figures:
    - id: bare-create-table
      from: migrations/second-run
      title: A second release
      claims:
      - happens: Job migrate fails
      - never: Deployment web is updated
      after: '`web` was not updated.'
