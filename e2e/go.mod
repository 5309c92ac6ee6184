module github.com/cronvet/cronvet/e2e

go 1.26.5

require github.com/cronvet/cronvet v0.0.0

require (
	github.com/adhocore/gronx v1.20.4 // indirect
	github.com/aptible/supercronic v0.2.48 // indirect
	github.com/go-co-op/gocron/v2 v2.23.2 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/gorhill/cronexpr v0.0.0-20180427100037-88b0669f7d75 // indirect
	github.com/hashicorp/cronexpr v1.1.3 // indirect
	github.com/jonboulle/clockwork v0.5.0 // indirect
	github.com/netresearch/go-cron v0.19.0 // indirect
	github.com/reugn/go-quartz v0.15.2 // indirect
	github.com/robfig/cron v1.2.0 // indirect
	github.com/robfig/cron/v3 v3.0.1 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

replace github.com/cronvet/cronvet => ../
