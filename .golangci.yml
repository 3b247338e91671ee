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
        - captLocal # a Lua state is L, as in gopher-lua
        - ifElseChain
    staticcheck:
      # The default set, less the advice to drop an embedded field's name.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
  exclusions:
    rules:
      # A hook has a fixed signature, and naming its parameters documents it.
      - linters: [revive]
        text: "^unused-parameter:"
      # A loop may do all its work in its header.
      - linters: [revive]
        text: "^empty-block:"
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
