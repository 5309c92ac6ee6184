name: Audit
on:
  schedule:
    - cron: "0 0 13 * 5"
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - run: ./scripts/audit.sh
