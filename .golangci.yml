version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only io.EOF itself is the end of the input. An error that wraps it is a failure.
      - linters: [errorlint]
        source: '[!=]= io\.EOF'
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
