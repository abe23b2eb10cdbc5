- id: harbor-tasks-check
  name: harbor-tasks check
  description: Validate a suite of scenarios and audit its rubrics. A later -s in args names another folder.
  entry: harbor-tasks check -s .
  language: python
  pass_filenames: false
  # A commit that only deletes a file can break a scenario too.
  always_run: true
