logs:
  right:
    - about: with the default policy named too, and a week to live
      onSolution: true
      edits:
        - replace: { file: smoke.yaml, text: HookSucceeded, with: "BeforeHookCreation,HookSucceeded" }
        - replace: { file: smoke.yaml, text: "backoffLimit: 0", with: "backoffLimit: 0\n  ttlSecondsAfterFinished: 604800" }
  wrong:
    - about: only HookFailed removed
      fails: reruns
      says: nothing deletes it first
      edits: [annotate: { object: Job smoke, with: { argocd.argoproj.io/hook-delete-policy: HookSucceeded } }]
    - about: the usual pair of policies
      fails: survives
      says: needs its name
      edits: [annotate: { object: Job smoke, with: { argocd.argoproj.io/hook-delete-policy: "BeforeHookCreation,HookSucceeded" } }]
    - about: only the name changed
      fails: kept
      edits: [replace: { file: smoke.yaml, text: "name: smoke", with: "generateName: smoke-" }]
    - about: every run kept
      onSolution: true
      fails: tidy
      edits: [replace: { file: smoke.yaml, text: HookSucceeded, with: BeforeHookCreation }]
    - about: its failure hidden
      onSolution: true
      fails: kept
      edits: [replace: { file: smoke.yaml, text: test-checkout, with: test-checkout || true }]
