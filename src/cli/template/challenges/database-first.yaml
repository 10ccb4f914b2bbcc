parts:
  - id: main
    title: The task
    situation: |
      `web` starts at the same time as its database. Make it wait.
    files:
      db.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: db
        spec:
          selector:
            matchLabels:
              app: db
          template:
            metadata:
              labels:
                app: db
            spec:
              containers:
                - name: db
                  image: postgres:17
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
        trials:
          - id: slow
            title: A slow database
            steps: [fault: { slow: { of: Deployment db, seconds: 30 } }, sync]
        goals:
          - id: waits
            text: The database is Healthy before `web` is applied
            checks:
              - expect: { order: [Deployment db is Healthy, Deployment web is applied] }
        hints:
          - Which annotation makes one object wait for another?
          - Give `web` a higher `argocd.argoproj.io/sync-wave` than `db`.
        solution:
          edits:
            - annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "1" } }
          reason: A wave starts only when the one before it is Healthy.
    lesson: Objects in one wave do not wait for each other.
