parts:
  - id: cascade
    title: After argocd app delete
    situation: |
      A trial of a wiki is over. Its Application, `demo`, has synced these manifests into a namespace that it made with
      `CreateNamespace=true`. Later someone added a Secret `login` there, with `kubectl create`.

      You run `argocd app delete demo`. What is still in the cluster afterwards?
    files: &files
      pages.yaml: |
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: pages
          annotations:
            argocd.argoproj.io/sync-options: Prune=false
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: 10Gi
      theme.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: theme
          annotations:
            argocd.argoproj.io/sync-options: Delete=false
        data:
          COLOUR: teal
      wiki.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: wiki
        spec:
          selector:
            matchLabels:
              app: wiki
          template:
            metadata:
              labels:
                app: wiki
            spec:
              containers:
                - name: wiki
                  image: shop/wiki:1.0
    task:
      question:
        choose:
          - text: The namespace, with `pages`, `theme` and `login`.
            because: "`Prune=false` protects `pages` in a sync. A deletion does not look at it."
          - text: The namespace, with `theme` and `login`.
            right: true
            because: "`theme` has `Delete=false`. The namespace and `login` were never among the app's resources."
            claims:
              - command:
                  run: |
                    kubectl create secret generic login -n demo > /dev/null
                    argocd app delete demo -y > /dev/null
                    sleep 30
                    kubectl get deployments,pvc,configmaps,secrets -n demo -o name
                  prints: [configmap/theme, secret/login]
                  omits: [wiki, pages]
          - text: The namespace, with `theme` alone.
            because: A cascade deletes what the app deployed. It does not know `login`.
          - text: Nothing, as the namespace goes and takes the rest.
            because: That would be so if the Namespace were one of the manifests. One made by `CreateNamespace` stays.
    lesson: |
      A cascade deletes the app's own resources, less those with `Delete=false`. Here it kept a colour and destroyed the
      wiki's pages, so check which option is on which object before you delete.

  - id: kubectl
    title: After kubectl delete
    situation: |
      The same wiki runs in a second cluster. There you look at the Application first, and its `metadata` has no
      `finalizers`. You run `kubectl delete application demo -n argocd`.

      What becomes of the Deployment `wiki`?
    files: *files
    task:
      question:
        choose:
          - text: It is deleted at once, as the Application owns it.
            because: Argo CD tracks its resources, but to Kubernetes the Application is not their owner.
          - text: It is pruned at the next poll, having no Application.
            because: Pruning is part of a sync, and there is no Application left to sync.
          - text: It stays, but its pods are scaled down to zero.
            because: Nothing touches it. Argo CD has simply stopped looking.
          - text: It stays, and its pods go on serving as before.
            right: true
            because: With no finalizer, the Application goes at once and nothing is cleaned up.
            claims:
              - command:
                  run: kubectl delete application demo -n argocd; sleep 200; kubectl get deployment wiki -n demo
                  prints: [wiki 1/1]
    lesson: |
      The finalizer decides. Before you delete an Application to create it again, look for it, or say what you mean with
      `argocd app delete demo --cascade=false`.
