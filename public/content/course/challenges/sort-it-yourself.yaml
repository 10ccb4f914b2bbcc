parts:
  - id: kinds
    title: Six objects
    situation: |
      You are reviewing a new app. Its author numbered the files, to be sure of the order. There are no annotations.

      In what order does Argo CD apply the objects?
    files:
      1-backup.yaml: |
        apiVersion: example.com/v1
        kind: Backup
        metadata:
          name: nightly
        ---
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: backups.example.com
        spec:
          group: example.com
          scope: Namespaced
          names:
            kind: Backup
            plural: backups
          versions:
            - name: v1
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
      2-web.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata:
          name: shop
        spec:
          ingressClassName: nginx
          rules:
            - host: shop.example.com
              http:
                paths:
                  - path: /
                    pathType: Prefix
                    backend:
                      service:
                        name: web
                        port:
                          number: 80
        ---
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
        ---
        apiVersion: v1
        kind: Service
        metadata:
          name: web
        spec:
          selector:
            app: web
          ports:
            - port: 80
      3-secret.yaml: |
        apiVersion: v1
        kind: Secret
        metadata:
          name: web-key
    task:
      question:
        order:
          - Backup nightly
          - CustomResourceDefinition backups.example.com
          - Ingress shop
          - Deployment web
          - Service web
          - Secret web-key
    lesson: |
      File names play no part. Configuration goes first, then the CRD, the Service, the workload and the Ingress.
      `Backup` is not on Argo CD's list of kinds, so it goes last.

  - id: names
    title: Numbered names
    situation: |
      The author tries again, and numbers the objects themselves. The database should be first, so the StatefulSet is now
      `01-db`. The Deployments are `02-api` and `03-web`.

      What does the sync do?
    files:
      app.yaml: |
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: 01-db
        spec:
          serviceName: 01-db
          selector:
            matchLabels:
              app: 01-db
          template:
            metadata:
              labels:
                app: 01-db
            spec:
              containers:
                - name: 01-db
                  image: shop/01-db:1.0
                  readinessProbe:
                    tcpSocket:
                      port: 80
                    initialDelaySeconds: 10
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: 02-api
        spec:
          selector:
            matchLabels:
              app: 02-api
          template:
            metadata:
              labels:
                app: 02-api
            spec:
              containers:
                - name: 02-api
                  image: shop/02-api:1.0
                  readinessProbe:
                    tcpSocket:
                      port: 80
                    initialDelaySeconds: 5
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: 03-web
        spec:
          selector:
            matchLabels:
              app: 03-web
          template:
            metadata:
              labels:
                app: 03-web
            spec:
              containers:
                - name: 03-web
                  image: shop/03-web:1.0
    task:
      question:
        choose:
          - text: It applies `01-db`, `02-api` and `03-web`, each once the one before is ready.
            because: Neither kind nor name makes anything wait for a pod.
            claims: [order: [StatefulSet 01-db is Healthy, Deployment 02-api is applied]]
          - text: It applies both Deployments and then `01-db`, and waits for none of them.
            right: true
            because: Kind is asked before name, and Deployment is ahead of StatefulSet on the list.
            claims:
              - order: [Deployment 03-web is applied, StatefulSet 01-db is applied]
              - together: [Deployment 02-api is applied, Deployment 03-web is applied, StatefulSet 01-db is applied]
          - text: It applies `01-db` and then both Deployments, and waits for none of them.
            because: Names are compared only when the kinds tie, and a StatefulSet is not a Deployment. Which kind is first?
            claims: [order: [StatefulSet 01-db is applied, Deployment 02-api is applied]]
          - text: It applies both Deployments, and then `01-db` once they are both ready.
            because: Argo CD does not wait for one kind's pods before it applies the next kind.
            claims: [order: [Deployment 02-api is Healthy, StatefulSet 01-db is applied]]
    lesson: |
      A name only breaks a tie, and makes nothing wait. To have a database ready first, you need a wave.

  - id: waves
    title: With two waves
    situation: |
      In this app two objects have a wave: the Secret is in wave 1, and the CRD in wave 2. The rest are in wave 0, and
      no pod uses the Secret.

      In what order are they applied?
    files:
      app.yaml: |
        apiVersion: v1
        kind: Secret
        metadata:
          name: report-key
          annotations:
            argocd.argoproj.io/sync-wave: "1"
        ---
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: backups.example.com
          annotations:
            argocd.argoproj.io/sync-wave: "2"
        spec:
          group: example.com
          scope: Namespaced
          names:
            kind: Backup
            plural: backups
          versions:
            - name: v1
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
        ---
        apiVersion: example.com/v1
        kind: Backup
        metadata:
          name: nightly
        ---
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
      question:
        order: [Secret report-key, CustomResourceDefinition backups.example.com, Backup nightly, Deployment web]
    lesson: |
      Wave is asked before kind, so the Secret is last. The CRD should have been later still, but it is moved to just
      ahead of the first `Backup`. Only CRDs and Namespaces get that help.
