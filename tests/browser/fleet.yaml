apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: { name: fleet, namespace: argocd }
spec:
  generators:
    - list: { elements: [{ town: oslo }] }
  template:
    metadata: { name: "shop-{{town}}" }
    spec:
      project: default
      source: { repoURL: "https://git.example/shop.git", path: "{{town}}" }
      destination: { server: "https://kubernetes.default.svc", namespace: "{{town}}" }
