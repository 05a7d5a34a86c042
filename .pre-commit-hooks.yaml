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
  # Set `args` to your catalog's folder. Without --catalog, it would check the bundled one.
  args: [--catalog, .]
  files: '(^|/)(catalog\.toml|charts\.jsonl|pins\.sha256)$'
  pass_filenames: false
