# The index. docs/packs.md in Wavepool's repository describes every file.
version: 1
title: My pack
challenges:
  - id: database-first
    title: The database comes first
    level: beginner
    summary: Make an app wait for its database.
