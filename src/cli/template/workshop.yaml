version: 1
id: ID
title: My workshop
hints: true
solutions: false
# A step names a lesson or challenge of this pack, or of Wavepool's own course.
steps:
  - lesson: first-sync
    minutes: 8
    notes: Notes are for the speaker, and are not handed out.
  - challenge: database-first
    minutes: 8
  - drills: { seed: 1, level: junior, count: 3 }
    minutes: 5
