parts:
  - id: repair
    title: Get a green sync
    situation: |
      This morning a bad page went out, and the smoke test caught it. A colleague mended the page and synced again. The site
      looks right now, but that sync failed on the smoke test too, and so did the one after it.

      Get a sync through, and see to it that this cannot happen again. The application and its namespace are both `demo`.
    files:
      config.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: web-config
        data:
          index.html: <p>The shop is open</p>
      smoke-test.yaml: |
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: smoke-test
          annotations:
            argocd.argoproj.io/hook: PostSync
            argocd.argoproj.io/hook-delete-policy: HookSucceeded
        spec:
          backoffLimit: 0
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: main
                  image: curlimages/curl:8.16.0
                  command: [sh, -ec]
                  args:
                    - |
                      page=$(curl -fsS http://web/)
                      echo "Got: $page"
                      echo "$page" | grep -q "is open"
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
                  image: nginx:1.28
                  volumeMounts:
                    - name: page
                      mountPath: /usr/share/nginx/html
              volumes:
                - name: page
                  configMap:
                    name: web-config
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
    task:
      incident:
        setup:
          - commit: { message: Add the shop }
          - sync
          - commit:
              message: Try a new page
              edits: [replace: { file: config.yaml, text: The shop is open, with: Lorem ipsum }]
          - sync
          - wait: 1500
          - commit:
              message: Mend the page
              edits: [replace: { file: config.yaml, text: Lorem ipsum, with: The new shop is open }]
          - sync
          - sync
          - expect: { app: { sync: Synced, health: Healthy, phase: Failed } }
          - expect: { log: { of: Job smoke-test, contains: Lorem ipsum } }
        trials:
          - id: bad
            title: Another bad page
            steps:
              - edit: &bad [set: { object: ConfigMap web-config, path: data.index\.html, to: Coming soon }]
              - sync
          - id: mended
            title: Another bad page, and its fix
            steps:
              - edit: *bad
              - sync
              - edit: [set: { object: ConfigMap web-config, path: data.index\.html, to: The shop is open again }]
              - sync
        goals:
          - id: green
            text: The smoke test passes, and the sync succeeds
            checks:
              - expect: succeeds
              - expect: { happens: Job smoke-test* succeeds }
          - id: catches
            text: The next bad page still fails, and leaves its log
            checks:
              - in: [bad]
                expect: { app: { phase: Failed } }
                advice: The page was wrong in that run, and the test let it through.
              - in: [bad]
                expect: { log: { of: Job smoke-test*, contains: Coming soon } }
                advice: Whoever looks into that failure needs the log of the test that saw it.
          - id: recovers
            text: Mending that page is then enough, with no tidying by hand
            checks:
              - in: [mended]
                expect: succeeds
        hints:
          - Read the test's log with `kubectl logs job/smoke-test -n demo`. Which page did it see? `kubectl get jobs -n demo` says how old the Job is.
          - That is this morning's Job, and it has not run since. Look at its delete policy. What would remove a Job that failed?
          - Set the policy in `smoke-test.yaml` to `BeforeHookCreation,HookSucceeded`. Then commit, push and sync.
        solution:
          steps:
            - edit: [replace: { file: smoke-test.yaml, text: HookSucceeded, with: "BeforeHookCreation,HookSucceeded" }]
            - run: |
                git commit -am "Replace the last smoke test"
                git push
                argocd app sync demo
          reason: |
            With `HookSucceeded` alone, nothing deletes a failed Job. Each later sync found it there, and took its old result
            for a new one. `BeforeHookCreation` deletes it just before the next run.
    lesson: |
      When a hook fails again after you have mended the cause, check that it really ran again. The Job's age tells you.

      Deleting the Job by hand gets one sync through. Naming both policies gets every later one through.
