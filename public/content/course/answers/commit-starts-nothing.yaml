deliver:
  right:
    - about: a commit that changes an ordinary resource
      steps:
        - edit: [annotate: { object: Deployment web, with: { example.com/schema: "2" } }]
        - run: git commit -am "Schema 2" && git push
  wrong:
    - about: a hard refresh
      fails: column
      steps: [run: argocd app get demo --hard-refresh]
    - about: the old Job deleted
      fails: column
      steps: [run: kubectl delete job migrate -n demo]
    - about: the Job applied by hand
      fails: by-argo
      steps: [run: kubectl delete job migrate -n demo && kubectl apply -f migrate.yaml -n demo]
    - about: automation left off
      fails: automated
      steps: [run: argocd app set demo --sync-policy none && argocd app sync demo]
