name: Nightly
on:
  schedule:
    - cron: "0 0 * * MON-FRI"
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: make test
