module github.com/cronvet/cronvet/e2e

go 1.26.0

require github.com/cronvet/cronvet v0.0.0

replace github.com/cronvet/cronvet => ../
