mend:
  right:
    - about: the database moved earlier, so that 0.5 may count as 0
      edits:
        - annotate: { object: Deployment db, with: { argocd.argoproj.io/sync-wave: "-1" } }
        - annotate: { object: Deployment api, with: { argocd.argoproj.io/sync-wave: "10" } }
        - annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "20" } }
  wrong:
    - about: the fraction left
      fails: cache
      edits:
        - annotate: { object: Deployment api, with: { argocd.argoproj.io/sync-wave: "1" } }
        - annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "2" } }
    - about: renumbered where they stand
      fails: api
      edits:
        - replace: { file: cache.yaml, text: '"0.5"', with: '"10"' }
        - replace: { file: api.yaml, text: '"1"', with: '"20"' }
        - replace: { file: web.yaml, text: '"2"', with: '"30"' }
    - about: two in one wave
      onSolution: true
      fails: web
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "2" } }]
    - about: the cache deleted
      onSolution: true
      fails: cache
      edits: [files: { cache.yaml: null }]
