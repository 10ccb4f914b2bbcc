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
