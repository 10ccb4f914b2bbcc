parts:
  - id: guard
    title: Import the catalogue once
    situation: |
      The hook `seed` runs `import-catalogue`, a supplier's program that loads their products into a new shop. After five
      releases, every product is listed five times.

      You cannot change the program, or count what it has loaded. Make the import happen once in each new shop.

      To keep a note, your script may use `kubectl get` and `kubectl create configmap`, which a role here allows. Or it may use `psql` as in the lesson:
      the database here can count a table's rows, but knows no `WHERE`.
    files:
      seed.yaml: |
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: seed
          annotations:
            argocd.argoproj.io/hook: PreSync
        spec:
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: shop/tools:1.0
                  command: [sh, -ec]
                  args:
                    - |
                      echo "Seeding the shop"
                      import-catalogue
      web.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: shop/web:1.0
    task:
      build:
        open: seed.yaml
        panels: [cluster]
        setup:
          - run: kubectl create clusterrolebinding hooks --clusterrole=edit --group=system:serviceaccounts:demo
          - programs: &works
              import-catalogue: { seconds: 6, prints: Imported 120 products }
        trials:
          - { id: first, title: A new shop, steps: [sync] }
          - id: later
            title: Two more releases
            steps:
              - sync
              - mark
              - release: { shop/web: "2.0" }
              - sync
              - release: { shop/web: "3.0", shop/tools: "1.1" }
              - sync
          - id: broken
            title: The supplier is down
            steps:
              - programs: &down
                  import-catalogue: { seconds: 2, exit: 1, prints: The supplier did not answer. Nothing was imported. }
              - sync
          - id: recovery
            title: The supplier is back
            steps: [programs: *down, sync, programs: *works, sync]
        goals:
          - id: first
            text: A new shop gets the catalogue before `web` is applied
            checks:
              - in: [first]
                expect: { order: [import-catalogue finishes, Deployment web is applied] }
                advice: If the Job's card says "Script not fully understood", Wavepool may have been unable to decide your guard. Test for a ConfigMap, or count a table's rows.
              - { in: [first], expect: { count: { of: import-catalogue starts, is: 1 } } }
          - id: once
            text: Later releases succeed, and import nothing
            checks:
              - in: [later]
                expect: { never: import-catalogue starts }
                advice: The first sync had already imported the catalogue.
              - { in: [later], expect: { never: sync fails } }
              - { in: [later], expect: succeeds }
          - id: recovers
            text: A failed import fails the sync, and the next sync tries it again
            checks:
              - { in: [broken], expect: { app: { phase: Failed } } }
              - in: [recovery]
                expect: { count: { of: import-catalogue finishes, is: 1 } }
                advice: The first import had failed, so the shop still had no products.
              - { in: [recovery], expect: succeeds }
        hints:
          - The hook will run in every sync, whatever you do. It needs a way to tell that an earlier run has done the work.
          - Leave a marker, such as an empty ConfigMap, and stop early if it is there. Think about whether to leave it before the import or after.
          - Start the script with `kubectl get configmap seeded && exit 0`, and end it with `kubectl create configmap seeded`.
        solution:
          edits:
            - replace:
                file: seed.yaml
                text: import-catalogue
                with: |-
                  if kubectl get configmap seeded; then
                                  exit 0
                                fi
                                import-catalogue
                                kubectl create configmap seeded
          reason: The marker is made only after an import that worked, since `-e` stops the script at one that fails.
    lesson: |
      "Only once" is a hook that runs every time, with a guard. Write the marker last, or one failure counts as done for ever.

      The Job's ServiceAccount needs permission to make that ConfigMap, which this cluster had given it. A marker in the database needs none,
      and is backed up and restored along with the data.
