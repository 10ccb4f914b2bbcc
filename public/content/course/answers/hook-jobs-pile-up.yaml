one-job:
  right:
    - about: a fixed name and the default policy
      onSolution: true
      edits: [replace: { file: reindex.yaml, text: "    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation\n", with: "" }]
  wrong:
    - about: deleted on success
      fails: log
      edits: [replace: { file: reindex.yaml, text: BeforeHookCreation, with: HookSucceeded }]
    - about: the policy removed
      fails: one
      edits: [replace: { file: reindex.yaml, text: "    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation\n", with: "" }]
    - about: a short time to live
      fails: log
      edits: [replace: { file: reindex.yaml, text: "backoffLimit: 0", with: "backoffLimit: 0\n  ttlSecondsAfterFinished: 100" }]
    - about: a plain Job
      onSolution: true
      fails: runs
      edits: [annotate: { object: Job reindex, with: { argocd.argoproj.io/hook: null } }]
    - about: the hook deleted
      fails: runs
      edits: [files: { reindex.yaml: null }]
