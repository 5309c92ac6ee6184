version: v2.15.0
plugins:
  - module: github.com/cronvet/cronvet
    import: github.com/cronvet/cronvet/analyzers/golangci
    path: .
