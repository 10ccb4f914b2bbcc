version: 1
title: A frozen sample
lessons:
  - { id: everything, title: Everything, minutes: 5, summary: Each step and condition of the format., shortPath: true }
challenges:
  - { id: presync-migration, title: Migrate before the app, level: beginner, summary: A build., lesson: everything, shortPath: true }
  - { id: green-sync-broken-app, title: A green sync, level: beginner, kind: incident, summary: An incident. }
  - { id: heal, title: Heal it, level: advanced, summary: A build on the Application. }
reference:
  - { id: myths, title: Myths, kind: myths, summary: A page. }
