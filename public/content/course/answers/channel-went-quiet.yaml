mend:
  right:
    - about: mended with another operator
      steps:
        - edit:
            - &when { replace: { file: notifications.yaml, text: "= 'OutOfSync'", with: "in ['OutOfSync']" } }
            - &dot { replace: { file: notifications.yaml, text: "{{app.", with: "{{ .app." } }
        - &ship { run: git commit -am Mend && git push && argocd app sync demo }
  wrong:
    - { about: only the condition, fails: told, says: not defined, steps: [edit: [*when], *ship] }
    - { about: only the template, fails: told, says: unexpected token, steps: [edit: [*dot], *ship] }
    - { about: pushed but not synced, fails: live, steps: [edit: [*when, *dot], run: git commit -am Mend && git push] }
    - { about: the colleague's commit reverted, fails: others, steps: [run: git revert HEAD~2 && git push && argocd app sync demo] }
    - about: subscribed again
      fails: told
      steps: [run: kubectl annotate application demo -n argocd notifications.argoproj.io/subscribe.failed.slack=on-call]
