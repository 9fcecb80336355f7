# Every check on Linux, and the quick tests on other systems and on the oldest and newest Python that we claim.
name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  PYTHON: python

jobs:
  all:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: .tools
          key: tools-${{ hashFiles('tests/support/binaries.py', 'tests/support/tools.py') }}
      - run: .ci/run

  quick:
    name: quick (${{ matrix.runner }}, Python ${{ matrix.python }})
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, python: "3.10" }
          - { runner: ubuntu-24.04, python: "3.14" }
          - { runner: macos-15, python: "3.11" }
          - { runner: windows-2022, python: "3.11" }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: scripts/test -q -m "not cluster and not packaging"
        env:
          PYTHONUTF8: "1" # for the tests' own files; the commands that they run do not get it
