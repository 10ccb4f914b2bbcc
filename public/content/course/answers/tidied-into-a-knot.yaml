untie:
  right:
    - about: the Deployment moved to the end
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "5" } }]
  wrong:
    - about: only the ConfigMap moved
      fails: succeeds
      edits: [annotate: { object: ConfigMap settings, with: { argocd.argoproj.io/sync-wave: null } }]
    - about: only the Deployment's wave removed
      fails: succeeds
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: null } }]
    - about: the references made optional
      fails: configured
      says: reads its environment once
      edits:
        - replace: { file: web.yaml, text: "name: settings", with: "{ name: settings, optional: true }" }
        - replace: { file: web.yaml, text: "name: api-key", with: "{ name: api-key, optional: true }" }
    - about: the references removed
      onSolution: true
      fails: configured
      says: still needs
      edits:
        - set: { object: Deployment web, path: spec.template.spec.containers, to: [{ name: web, image: "shop/web:1.0" }] }
    - about: the Deployment skipped
      fails: succeeds
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/hook: Skip } }]
