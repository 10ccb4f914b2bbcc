# Test answers, by the part's id. `wavepool pack check` runs them; learners never load them.
main:
  right:
    - about: the database moved earlier
      edits: [annotate: { object: Deployment db, with: { argocd.argoproj.io/sync-wave: "-1" } }]
  wrong:
    - about: the wrong way round
      edits: [annotate: { object: Deployment db, with: { argocd.argoproj.io/sync-wave: "1" } }]
      fails: waits
    - about: no database
      edits: [files: { db.yaml: null }]
      fails: waits
    - about: the app skipped
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/hook: Skip } }]
      fails: waits
