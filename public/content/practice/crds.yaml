questions:
  - id: crd-with-its-resource
    ask: An application holds a CRD and a resource of that kind. Does its first sync need any help? When would it?
    answer: >-
      It needs none. Argo CD sees that the app holds the CRD, skips the dry run for that kind and applies the CRD first. The trouble
      starts when the CRD comes from elsewhere, say an operator that installs it as it starts. Then the unknown kind fails the sync
      before anything is applied. I would set `SkipDryRunOnMissingResource=true` on the resource to get past that check, and put it in
      a later wave than the operator, so that the CRD has time to arrive.
    points:
      - With the CRD in the same app, it just works
      - A kind that nothing in the app defines fails the sync before anything is applied
      - "`SkipDryRunOnMissingResource=true` gets past that check"
      - A later wave gives an operator's CRD time to arrive
    expected:
      answer: The first sync fails with "no matches for kind" unless the CRD is in an earlier wave.
      say: An earlier wave on the CRD does no harm, but Argo CD already handles that case. It really bites when something else installs the CRD.
      claims: [happens: sync fails]
    followUp:
      ask: With an operator, why is a later wave alone not enough?
      answer: Every kind is checked before the first wave, so the sync fails before the operator is even applied.
    figures:
      - id: crd-in-the-app
        title: The CRD is in the app, with no wave and no option
        show: [widget.yaml, crd.yaml]
        files:
          crd.yaml: |
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata:
              name: widgets.example.com
            spec:
              group: example.com
              scope: Namespaced
              names: { kind: Widget, plural: widgets }
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema:
                    openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
          widget.yaml: |
            apiVersion: example.com/v1
            kind: Widget
            metadata:
              name: blue
        claims:
          - succeeds
          - order: [CustomResourceDefinition widgets.example.com is applied, Widget blue is applied]
        after: The CRD went first, and the sync succeeded.
      - id: crd-from-operator
        from: crd-in-the-app
        title: An operator installs the CRD, and the Widget has a later wave
        show: [widget.yaml, operator.yaml]
        files:
          operator.yaml: |
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: operator
            spec:
              selector:
                matchLabels: { app: operator }
              template:
                metadata:
                  labels: { app: operator }
                spec:
                  containers:
                    - { name: operator, image: "widgets:1.0", args: [--manages=example.com/v1/Widget] }
        edits:
          - files: { crd.yaml: null }
          - annotate: { object: Widget blue, with: { argocd.argoproj.io/sync-wave: "1" } }
        claims:
          - app: { phase: Failed, message: tasks are not valid }
          - absent: Deployment operator
        after: The sync failed before anything was applied, the operator included.
      - id: wave-and-option
        from: crd-from-operator
        title: The later wave and the option together
        show: [widget.yaml]
        edits:
          - annotate: { object: Widget blue, with: { argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true } }
        claims:
          - succeeds
          - order: [Deployment operator is Healthy, Widget blue is applied]
        after: The option got past the check, and the wave held the Widget until the operator was up.
