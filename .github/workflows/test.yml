name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        arguments: ["", "-m long"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The image has Node.js and a browser already.
      - run: sudo apt-get update && sudo apt-get install -y redis-server pgbouncer caddy golang-go golang-golang-x-mod-dev
      - run: scripts/test ${{ matrix.arguments }}
