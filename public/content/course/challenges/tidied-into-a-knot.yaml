parts:
  - id: untie
    title: It worked before the tidy-up
    situation: |
      Last month someone gave this app's objects waves, "to make the order explicit". Production has synced happily
      ever since. An object's wave is the number in its `argocd.argoproj.io/sync-wave` annotation, or 0 if it has none.

      Today you deploy the same files to an empty test cluster. The sync sits there for ten minutes, and fails.
      Make it work there too.
    files:
      web.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          annotations:
            argocd.argoproj.io/sync-wave: "1"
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
                  envFrom:
                    - configMapRef:
                        name: settings
                    - secretRef:
                        name: api-key
        ---
        apiVersion: v1
        kind: Service
        metadata:
          name: web
          annotations:
            argocd.argoproj.io/sync-wave: "2"
        spec:
          selector:
            app: web
          ports:
            - port: 80
      config.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: settings
          annotations:
            argocd.argoproj.io/sync-wave: "3"
        data:
          CURRENCY: EUR
        ---
        apiVersion: v1
        kind: Secret
        metadata:
          name: api-key
          annotations:
            argocd.argoproj.io/sync-wave: "4"
        stringData:
          API_KEY: example
    task:
      build:
        open: web.yaml
        panels: [cluster]
        trials:
          - { id: empty, title: An empty cluster, steps: [sync] }
        goals:
          - id: succeeds
            text: The first sync succeeds, with all four objects
            checks:
              - expect: succeeds
              - expect: { managed: Deployment web }
              - expect: { managed: Service web }
              - expect: { managed: ConfigMap settings }
              - expect: { managed: Secret api-key }
          - id: configured
            text: "`web` starts with its settings and its key"
            checks:
              - expect: { order: [ConfigMap settings is applied, Deployment web is applied] }
                advice: A pod reads its environment once, as it starts.
              - expect: { order: [Secret api-key is applied, Deployment web is applied] }
                advice: A pod reads its environment once, as it starts.
              - expect: { field: { of: Deployment web, path: spec.template.spec, contains: settings } }
                advice: "`web` still needs the ConfigMap."
              - expect: { field: { of: Deployment web, path: spec.template.spec, contains: api-key } }
                advice: "`web` still needs the Secret."
          - id: no-pause
            text: The sync needs only one wave
            bonus: true
            checks:
              - expect: { time: { from: sync starts, to: sync succeeds, is: ..1 } }
                advice: What order would kind alone give?
        hints:
          - Run it, and look at the pod of `web`. What is it waiting for, and what is the sync waiting for?
          - A wave starts only when the pods of the waves before it are ready. This pod needs two objects from later waves.
          - Kind order already puts a Secret and a ConfigMap before a Deployment. Try deleting all four `sync-wave` annotations.
        solution:
          edits:
            - annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: null } }
            - annotate: { object: Service web, with: { argocd.argoproj.io/sync-wave: null } }
            - annotate: { object: ConfigMap settings, with: { argocd.argoproj.io/sync-wave: null } }
            - annotate: { object: Secret api-key, with: { argocd.argoproj.io/sync-wave: null } }
          reason: The pod waited for its configuration, and the configuration waited for the pod. With no waves, kind order gets it right.
    lesson: |
      A wave overrules kind order, so a needless wave can break what worked for free. Production hid the fault, because
      the ConfigMap and Secret were already there. An empty cluster is the real test of an order.
