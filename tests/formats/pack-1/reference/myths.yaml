groups:
  - title: Hooks
    entries:
      - id: every-sync
        title: A hook runs once.
        text: It runs at each full sync.
        star: true
        keywords: again
        lesson: everything
        recordings: [hook-not-idempotent]
        figure: { from: everything/hooks, claims: [count: { of: migrate-db starts, is: 2 }] }
      - id: self-heal
        title: A self-heal runs the hooks.
        text: It skips them.
        fix: Sync by hand.
        recordings: [hook-self-heal]
        figure:
          from: every-sync
          application: { spec: { syncPolicy: { automated: { selfHeal: true } } } }
          steps: [sync, mark, run: kubectl scale deploy web --replicas 5 -n demo]
          claims: [happens: sync succeeds, never: migrate-db starts]
      - { id: sidecar, title: A hook can inject a sidecar., text: It cannot., sourceOnly: true }
