questions:
  - id: negative-wave
    ask: What does a sync wave of `"-1"` do, and what wave has a resource with none?
    answer: The default is wave 0, and lower waves go first. So -1 goes ahead of everything unnumbered in its phase, and must
      be healthy before wave 0 starts. Only the order of the numbers matters, not the gaps. The value is quoted, because annotations
      are strings.
    points:
    - The default is 0
    - Lowest first
    - The next wave waits for health
    followUp:
      ask: What if you leave out the quotes?
      answer: The whole app gets a `ComparisonError`, and nothing is applied.
    figures:
    - id: negative-wave
      from: sync-waves/numbers
      title: Four waves
      claims:
      - order:
        - ConfigMap red is applied
        - ConfigMap blue is applied
        - ConfigMap green is applied
      after: The negative wave went before the unnumbered one.
    - id: negative-wave-2
      from: sync-waves/two-waves
      title: The wait
      claims:
      - order:
        - Deployment api is Healthy
        - Deployment web is applied
      after: '`web` waited for `api`.'
  - id: wave-without-quotes
    ask: 'One manifest has `sync-wave: 1` with no quotes. What does a first sync apply?'
    choose:
    - text: Nothing at all
      because: The whole app fails to render.
      right: true
      claims:
      - app:
          condition: ComparisonError
      - absent: Deployment api
      - absent: Deployment web
    - text: All but that object
      because: The error is not limited to one file.
    - text: Everything, with it in wave 0
      because: That is for a quoted value that is no integer.
    - text: Everything, with it in wave 1
      because: The number is not converted.
    answer: Nothing. An annotation must be a string, so the app cannot be rendered and shows a `ComparisonError`.
    figures:
    - id: wave-without-quotes
      from: sync-waves/unquoted
      title: No quotes
      claims:
      - app:
          condition: ComparisonError
      - absent: Deployment api
      - absent: Deployment web
      after: Neither Deployment was applied.
  - id: backend-before-frontend
    ask: How do you make `web` deploy only once `api` is ready?
    answer: I give `web` a higher `argocd.argoproj.io/sync-wave` than `api`. Argo CD applies `api`, waits until it is Healthy,
      and only then applies `web`. A readiness probe on `api` makes Healthy mean that it can answer.
    points:
    - A higher wave on the dependant
    - The wait is for health
    followUp:
      ask: Does that work across two Applications?
      answer: No. Waves order one sync of one app.
    figures:
    - id: backend-before-frontend
      from: sync-waves/two-waves
      title: Two waves
      claims:
      - order:
        - Deployment api is Healthy
        - Deployment web is applied
      after: '`web` waited.'
  - id: slow-neighbour
    ask: '`web` needs only `api`, which is ready. Why might its wave still not start?'
    answer: A wave is a group, not a dependency. `web` waits for everything in the waves before it, so one slow, unrelated workload
      holds it up. I would move that workload beside `web`, or after it.
    points:
    - The whole wave is waited for
    - Move the slow resource later
    followUp:
      ask: Can you name one dependency instead?
      answer: No. There are only wave numbers.
    figures:
    - id: slow-neighbour
      from: sync-waves/buckets
      title: A slow neighbour
      claims:
      - order:
        - Deployment api is Healthy
        - Deployment reports is Healthy
        - Deployment web is applied
      after: '`reports` held it up.'
  - id: wave-for-everything
    ask: A colleague gives every resource its own wave. What do you say in review?
    answer: Each wave adds a two-second pause to every sync, even when nothing changed. Pods that could start together now queue,
      and each gate is a place to get stuck. I would keep only the waves where something must be ready first.
    points:
    - A pause per wave
    - Parallel work is lost
    - Each wave needs a reason
    followUp:
      ask: Do gaps in the numbers cost time?
      answer: No. Only waves that hold something count.
    figures:
    - id: wave-for-everything
      from: sync-waves/cost
      title: Four idle waves
      claims:
      - time:
          from: sync starts
          to: sync ends
          is: 6
      after: Six seconds to change nothing.
