version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      locale: UK
      mode: restricted # comments only: the web's own words are American
      ignore-rules: [color, center, dialog, initializer, license, marshaler, serialize, sufferage]
  exclusions:
    presets: [std-error-handling]
    paths: [^node_modules/] # one package there ships Go code
    rules:
      # go-app's lifecycle methods say the same in every component.
      - linters: [revive]
        text: 'exported method \w+\.(Render|CompoID|On(Init|Mount|Update|Dismount|Resize)) should have comment'

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
