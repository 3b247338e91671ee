version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocritic:
      disabled-checks:
        - ifElseChain
  exclusions:
    rules:
      # A hook has a fixed signature, and naming its parameters documents it.
      - linters: [revive]
        text: "^unused-parameter:"
      # Only the public packages owe every name a comment.
      - linters: [revive]
        path: (^|/)(internal|cmd)/
        text: "^exported:"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
