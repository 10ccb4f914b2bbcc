ready:
  right:
    - about: the index loaded by an init container
      edits:
        - replace: { file: search.yaml, text: load-index, with: echo Starting }
        - replace:
            file: search.yaml
            text: "containers:"
            with: |-
              initContainers: [{ name: load, image: "shop/search:1.0", command: [sh, -ec, load-index] }]
                    containers:
    - about: a pod must stay up for a while before it counts
      edits: [set: { object: Deployment search, path: spec.minReadySeconds, to: 25 }]
  wrong:
    - about: a much later wave
      fails: waits
      edits: [annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "30" } }]
    - about: a probe that passes too soon
      onSolution: true
      fails: honest
      says: initialDelaySeconds
      edits: [replace: { file: search.yaml, text: "Seconds: 20", with: "Seconds: 5" }]
    - about: a probe that waits far too long
      onSolution: true
      fails: waits
      edits: [replace: { file: search.yaml, text: "Seconds: 20", with: "Seconds: 200" }]
    - about: the index never loaded
      fails: honest
      says: No script calls it
      edits: [replace: { file: search.yaml, text: load-index, with: "true" }]
    - about: a Job that only sleeps, in a wave between
      fails: honest
      edits:
        - annotate: { object: Deployment web, with: { argocd.argoproj.io/sync-wave: "2" } }
        - files:
            pause.yaml: |
              apiVersion: batch/v1
              kind: Job
              metadata:
                name: pause
                annotations:
                  argocd.argoproj.io/sync-wave: "1"
              spec:
                backoffLimit: 0
                template:
                  spec:
                    restartPolicy: Never
                    containers:
                      - name: pause
                        image: busybox
                        command: [sh, -ec, "sleep 25"]
