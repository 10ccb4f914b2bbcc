version: 1
id: half-day
title: Half a day with Argo CD
welcome: Waves, hooks and a lab in the terminal, and then what goes wrong on day two and how to find out why.
hints: true
solutions: false
steps:
  - talk: Welcome
    minutes: 5
    notes: |
      Show the QR code, have everyone type their name, and try "My status" once. Solutions are hidden in this plan, so
      keep the answer key beside you.
  - lesson: first-sync
    minutes: 8
    notes: Together, on the projector. Leave the three words on a board for the day.
  - lesson: default-order
    minutes: 7
    notes: Most applications need no waves. Ask what happens to a pod whose ConfigMap arrives a moment late.
  - lesson: sync-waves
    minutes: 8
    notes: A wave is a bucket, not a dependency, and each one costs time.
  - challenge: waves-that-do-nothing
    minutes: 8
    notes: Tell people to read the board before the files. It shows where Argo CD really puts each object.
  - lesson: health-gate
    minutes: 10
    notes: A kind with no health check holds nothing, and the last wave is not waited for. Take a vote on `--timeout`.
  - challenge: fail-fast-rollout
    minutes: 8
    notes: Ask what deadline people would choose for their own slowest service, and why.
  - talk: Break
    minutes: 10
  - lesson: hooks
    minutes: 10
    notes: Phase beats wave, and hooks in one wave run together.
  - lesson: hook-cleanup
    minutes: 8
    notes: Naming any delete policy drops the default one.
  - challenge: presync-migration
    minutes: 8
    notes: Send those who pass after the bonus goal, which is the catch in the usual answer.
  - lesson: lab
    minutes: 18
    notes: |
      People work alone in the terminal, and the page notices each step. Encourage typing over clicking. Ask for status
      lines half-way, and stop to discuss where the Jobs have gone.
  - drills: { seed: 240, level: junior, count: 4 }
    minutes: 8
    notes: A check before the second half. If many miss the same one, replay it after the break.
  - talk: Break
    minutes: 15
  - lesson: failure
    minutes: 10
    notes: Nothing is undone when a sync fails. Ask who has relied on a rollback under automated sync.
  - lesson: automation
    minutes: 10
    notes: Three switches, and each is off by default. Have the room agree on a policy for dev and one for prod.
  - challenge: fix-that-vanishes
    minutes: 12
    notes: Let people try the fix by hand first. Watching it vanish is the lesson.
  - lesson: many-apps
    minutes: 10
    notes: Waves stop at the edge of an application. Ask how people order their own platform's applications today.
  - talk: Break
    minutes: 10
  - lesson: diagnosis
    minutes: 10
    notes: Write the route on the board, from the operation's message to the resource, its pod and its events.
  - challenge: fix-is-pushed
    minutes: 10
    notes: If someone is lost, ask which commit the running sync is on.
  - challenge: one-behind-another
    minutes: 17
    notes: Do this in pairs, with one typing and one saying what to look at next. Have them swap after the first fault.
  - talk: What the room missed
    minutes: 10
    notes: Collect hand-ins, and replay the goals that were missed most. Ask each person for one thing to check at work.
