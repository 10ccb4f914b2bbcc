policy:
  right:
    - about: allowEmpty set to false
      edits: [application: { spec: { syncPolicy: { automated: { prune: true, allowEmpty: false } } } }]
  wrong:
    - about: prune alone
      fails: safe
      edits: [application: { spec: { syncPolicy: { automated: { prune: true } } } }]
    - about: the file deleted before it was ever deployed
      fails: gone
      edits: [files: { admin.yaml: null }]
    - about: automation turned off
      fails: gone
      edits: [application: { spec: { syncPolicy: { automated: null } } }]
    - about: a sync option in place of the switch
      fails: gone
      edits: [replace: { file: Application, text: PruneLast=true, with: Prune=true }]
