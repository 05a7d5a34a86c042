name: Gempin
description: Prove Gyokuseki and Unique Marker charts unique, and check that a catalog keeps its ids.

inputs:
  catalog:
    description: The catalogs' folders, one on each line. With neither this nor charts, every catalog in the repository is checked.
    default: ""
  charts:
    description: Files, folders or patterns of other charts to prove, one on each line.
    default: ""
  against:
    description: The commit whose ids must survive, or none. By default it follows from the pull request or the push.
    default: ""
  ahead:
    description: Fail if the calendar has a gap in so many days from today, or ends within them.
    default: ""

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@v7
      with:
        enable-cache: true
        cache-dependency-glob: ${{ github.action_path }}/pyproject.toml
        cache-suffix: gempin
        prune-cache: false
    - name: Install Gempin
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action-install"'
    - name: Verify
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action-verify"'
      env:
        CATALOG: ${{ inputs.catalog }}
        CHARTS: ${{ inputs.charts }}
        AGAINST: ${{ inputs.against }}
        AHEAD: ${{ inputs.ahead }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
