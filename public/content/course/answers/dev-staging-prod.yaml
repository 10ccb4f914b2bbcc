steps:
  right:
    - about: the last step takes all the rest
      onSolution: true
      edits:
        - set:
            object: ApplicationSet web
            path: spec.strategy.rollingSync.steps
            to:
              - &dev { matchExpressions: [{ key: env, operator: In, values: [dev] }] }
              - &staging { matchExpressions: [{ key: env, operator: In, values: [staging] }] }
              - matchExpressions: [{ key: env, operator: NotIn, values: [dev, staging] }]
  wrong:
    - about: steps, but no labels
      fails: order
      onSolution: true
      edits: [set: { object: ApplicationSet web, path: spec.template.metadata.labels, to: null }]
    - about: a step for each region
      fails: together
      onSolution: true
      edits:
        - set:
            object: ApplicationSet web
            path: spec.strategy.rollingSync.steps
            to:
              - *dev
              - *staging
              - matchExpressions: [{ key: env, operator: In, values: [prod-eu] }]
              - matchExpressions: [{ key: env, operator: In, values: [prod-us] }]
    - about: staging in one step with production
      fails: stops
      onSolution: true
      edits:
        - set:
            object: ApplicationSet web
            path: spec.strategy.rollingSync.steps
            to: [*dev, matchExpressions: [{ key: env, operator: NotIn, values: [dev] }]]
