# The hooks take every Markdown file and let `--only-specs` pick, so that a project's `include`
# and `exclude` hold here too. `--` keeps a file named like an option from being read as one.
- id: reqlint
  name: reqlint
  description: Lint requirement specs.
  entry: reqlint check --only-specs
  args: ["--"]
  language: python
  types: [markdown]
  require_serial: true
  verbose: true
- id: reqlint-fix
  name: reqlint fix
  description: Make the safe fixes to requirement specs, then report what remains.
  entry: reqlint fix --only-specs
  args: ["--"]
  language: python
  types: [markdown]
  require_serial: true
  verbose: true
