policy:
  right:
    - { about: with pruning, edits: [application: { spec: { syncPolicy: { automated: { selfHeal: true, prune: true } } } }] }
  wrong:
    - { about: automated alone, fails: back, edits: [application: { spec: { syncPolicy: { automated: {} } } }] }
    - { about: pruning alone, fails: back, edits: [application: { spec: { syncPolicy: { automated: { prune: true } } } }] }
    - { about: no file, onSolution: true, fails: back, says: No file defines it, edits: [files: { settings.yaml: null }] }
