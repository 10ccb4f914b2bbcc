query:
  right:
    - about: the commit reverted, and Argo CD's own action
      steps:
        - run: |
            git revert HEAD~1 && git push
            argocd app sync demo
            argocd app actions run demo retry --kind Rollout
  wrong:
    - { about: a retry alone, fails: out, steps: [&retry { run: kubectl argo rollouts retry rollout web -n demo }] }
    - about: the query mended, with no retry
      fails: out
      says: A retry of the Rollout
      steps: [run: git revert HEAD~1 && git push && argocd app sync demo]
    - about: promoted past the analysis
      fails: good
      steps: [*retry, run: kubectl argo rollouts promote web --full -n demo]
    - about: no data counted as a pass
      fails: bad
      says: cannot fail
      steps:
        - edit: [replace: { file: errors.yaml, text: "result[0] <", with: "len(result) == 0 || result[0] <" }]
        - run: git commit -am Allow && git push && argocd app sync demo
        - *retry
