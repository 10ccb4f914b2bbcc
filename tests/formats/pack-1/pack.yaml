version: 1
title: A frozen sample
challenges:
  - id: presync-migration
    title: Migrate before the app
    level: beginner
    summary: Turn a plain Job into a hook.
