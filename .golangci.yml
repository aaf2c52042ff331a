version: "2"

run:
  # Each library's tag, so that the code behind them is linted too.
  build-tags:
    - marshalbench_easyjson
    - marshalbench_fastjson
    - marshalbench_gojay
    - marshalbench_jettison
    - marshalbench_jsoniter
    - marshalbench_jsonv2

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
