land:
  right:
    - about: both mended at once, with the Service's full name
      steps:
        - edit:
            - &secret { replace: { file: migrate.yaml, text: db-login, with: shop-db } }
            - &port { replace: { file: api.yaml, text: "search:9200", with: "search.demo.svc.cluster.local:8080" } }
        - &ship { run: git commit -am Fix && git push && argocd app terminate-op demo && argocd app sync demo }
  wrong:
    - { about: only the first fault mended, fails: search, steps: [edit: [*secret], *ship] }
    - about: pushed, but not terminated
      fails: migrated
      steps: [edit: [*secret, *port], run: git commit -am Fix && git push && argocd app sync demo]
    - about: an empty Secret made by hand
      fails: migrated
      steps: [run: kubectl create secret generic db-login -n demo, edit: [*port], *ship]
    - about: the connection's failure ignored
      fails: search
      steps:
        - edit: [*secret, replace: { file: api.yaml, text: /dev/null $SEARCH, with: /dev/null $SEARCH || true }]
        - *ship
    - about: the migration skipped
      fails: migrated
      steps: [edit: [*port, annotate: { object: Job migrate, with: { argocd.argoproj.io/hook: Skip } }], *ship]
