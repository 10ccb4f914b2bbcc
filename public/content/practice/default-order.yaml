questions:
  - id: full-sort-order
    ask: Take me through the order in which a sync applies things.
    answer: Phase, wave, kind, name. PreSync comes before Sync, and Sync before PostSync. Within a phase, lower waves go first.
      Within a wave, a fixed list of kinds puts namespaces and configuration before workloads, and custom resources last. Name
      comes last, but objects of one kind are applied together. Only phases and waves wait for health.
    points:
    - Phase, wave, kind, name
    - Phase beats wave
    - Kind and name never wait for health
    followUp:
      ask: Is there an exception?
      answer: A Namespace or CRD is pulled ahead of the first object that needs it.
    figures:
    - id: full-sort-order
      from: hooks/phase-beats-wave
      title: Phase before wave
      claims:
      - order:
        - Job backup succeeds
        - ConfigMap early is applied
      after: The hook went before the lower wave.
    - id: full-sort-order-2
      from: default-order/kinds
      title: Kinds in a wave
      claims:
      - order:
        - ConfigMap settings is applied
        - Service web is applied
        - Deployment web is applied
      after: Kind decided the order.
    - id: full-sort-order-3
      from: default-order/names
      title: One kind
      claims:
      - together:
        - Deployment api is applied
        - Deployment web is applied
      after: Both went at once.
  - id: order-by-name
    ask: Deployments `api` and `web` share a wave. When is `web` applied?
    choose:
    - text: At the same time as `api`
      because: One kind is applied in parallel.
      right: true
      claims:
      - together:
        - Deployment api is applied
        - Deployment web is applied
    - text: Once `api` is Healthy
      because: That takes a later wave.
    - text: Two seconds after `api`
      because: That pause is between waves.
    - text: Once `api` has a running pod
      because: Nothing waits within a wave.
    answer: Together with `api`. Objects of one kind in one wave go at once, so a name cannot make one wait. That takes a later
      wave.
    figures:
    - id: order-by-name
      from: default-order/names
      title: Two Deployments
      claims:
      - together:
        - Deployment api is applied
        - Deployment web is applied
      after: Neither waited.
