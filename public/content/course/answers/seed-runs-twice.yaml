guard:
  right:
    - about: a marker in the database
      edits:
        - replace:
            file: seed.yaml
            text: import-catalogue
            with: psql -c "CREATE TABLE IF NOT EXISTS seeds (id int)"; if [ "$(psql -tAc 'SELECT count(*) FROM seeds')" -gt 0 ]; then exit 0; fi; import-catalogue; psql -c "INSERT INTO seeds VALUES (1)"
    - about: the last hint
      edits:
        - replace: { file: seed.yaml, text: import-catalogue, with: kubectl get configmap seeded && exit 0; import-catalogue; kubectl create configmap seeded }
    - about: the app itself as the marker
      edits:
        - replace: { file: seed.yaml, text: import-catalogue, with: kubectl get deployment web || import-catalogue }
  wrong:
    - about: the marker written first
      fails: recovers
      says: still had no products
      edits:
        - replace: { file: seed.yaml, text: import-catalogue, with: kubectl create configmap seeded || exit 0; import-catalogue }
    - about: a plain Job in an earlier wave
      fails: once
      edits:
        - annotate: { object: Job seed, with: { argocd.argoproj.io/hook: null, argocd.argoproj.io/sync-wave: "-1" } }
    - about: a delete policy
      fails: once
      edits:
        - annotate: { object: Job seed, with: { argocd.argoproj.io/hook-delete-policy: HookSucceeded } }
    - about: a finished Job left in the way
      fails: once
      edits:
        - annotate: { object: Job seed, with: { argocd.argoproj.io/hook-delete-policy: HookFailed } }
    - about: the import taken out
      fails: first
      edits: [replace: { file: seed.yaml, text: import-catalogue, with: exit 0 }]
    - about: its failure hidden
      onSolution: true
      fails: recovers
      edits: [replace: { file: seed.yaml, text: import-catalogue, with: import-catalogue || true }]
