name: Nightly
on:
  schedule:
    - cron: "0 0 * * 1-5"
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: make test
