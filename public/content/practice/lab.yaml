questions:
  - id: failed-smoke-test-status
    ask: The pods are ready, but the PostSync smoke test fails. What are the sync status, health and last operation?
    choose:
    - text: Synced, Healthy, Failed
      because: Only the operation counts hooks.
      right: true
      claims:
      - app:
          health: Healthy
          phase: Failed
          sync: Synced
    - text: Synced, Degraded, Failed
      because: Hooks are left out of health.
    - text: OutOfSync, Healthy, Failed
      because: Nothing is rolled back.
    - text: Synced, Healthy, Succeeded
      because: A failed hook fails the operation.
    answer: Synced, Healthy and Failed. Hooks count only towards the operation. Nothing is rolled back, so alert on failed operations
      too.
    figures:
    - id: failed-smoke-test-status
      from: lab/wrong-page
      title: The wrong page
      claims:
      - app:
          sync: Synced
          health: Healthy
          phase: Failed
      after: Only the operation shows the fault.
