address:
  right:
    - about: the class mended, and the Ingress in a wave between
      onSolution: true
      edits:
        - annotate: { object: Ingress shop, with: { argocd.argoproj.io/sync-wave: "1" } }
        - annotate: { object: Deployment mailer, with: { argocd.argoproj.io/sync-wave: "2" } }
  wrong:
    - about: the Ingress moved to the last wave
      fails: reachable
      says: It needs an address
      edits: [annotate: { object: Ingress shop, with: { argocd.argoproj.io/sync-wave: "2" } }]
    - about: the gate removed
      fails: finishes
      edits: [annotate: { object: Deployment mailer, with: { argocd.argoproj.io/sync-wave: null } }]
    - about: its health ignored
      fails: finishes
      edits: [annotate: { object: Ingress shop, with: { argocd.argoproj.io/ignore-healthcheck: "true" } }]
    - about: the Ingress deleted
      fails: reachable
      edits: [files: { shop.yaml: null }]
