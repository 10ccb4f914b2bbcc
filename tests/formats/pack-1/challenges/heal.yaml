parts:
  - id: policy
    title: Heal it
    situation: Have Argo CD put back what is deleted by hand.
    files:
      Application: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          project: default
          source: {repoURL: "https://git.example.com/demo.git", path: .}
          destination: {server: "https://kubernetes.default.svc", namespace: default}
      settings.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"
    task:
      build:
        open: Application
        trials:
          - { id: deleted, title: It is deleted, steps: [sync, mark, run: kubectl delete configmap settings -n default] }
        goals:
          - { id: back, text: It comes back, checks: [expect: { exists: ConfigMap settings }] }
        hints: [A policy., Self-heal.]
        solution:
          edits: [set: { object: Application shop, path: spec.syncPolicy.automated.selfHeal, to: true }]
          reason: It heals.
    lesson: It healed.
