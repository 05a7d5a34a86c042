- id: gempin-verify
  name: Prove charts unique
  entry: gempin verify
  language: python
  # Set `files` to where your charts are. A file that holds no chart fails.
  files: '\.(gyoku|marker|charts?|codes?)$'
  require_serial: true

- id: gempin-catalog-verify
  name: Verify a catalog of charts
  entry: gempin catalog verify
  language: python
  # Set `args` to your catalog's folder.
  args: [--catalog, .]
  # A hook with `files` is skipped when a commit only deletes them.
  always_run: true
  pass_filenames: false
