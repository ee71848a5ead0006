name: ci

on:
  push:
    branches: [main]
    paths-ignore: ["games/**"]
  pull_request:
    branches: [main]

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Test on ${{ matrix.os }}, Python ${{ matrix.python }}
    # A copy that has become a club has no use for these checks, and is no template.
    if: github.event.repository.is_template
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11"]
        include:
          - os: ubuntu-24.04 # It has Dovecot 2.3, which the tests are written for.
            python: "3.14"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    permissions:
      contents: read # to check out
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # the tests run earlier releases from the history
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - name: Install the system's packages (the runner has Chromium, Firefox, their drivers, conda and Node)
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          ./scripts/programs apt | xargs sudo apt-get install -y -qq --no-install-recommends
      - name: Every check
        if: runner.os == 'Linux'
        run: ./scripts/test
      - name: The tests on Pure-FTPd, which serves only as root
        if: runner.os == 'Linux'
        run: sudo env CI=true PATH="$PWD/.tools/bin:$PATH" .venv/bin/python -B -m pytest -p no:cacheprovider tests/hosts -k PureFtpd
      - name: No system has to compile a library
        if: runner.os == 'Linux'
        run: ./scripts/wheels
      - name: The checks that need no browser
        if: runner.os != 'Linux'
        run: ./scripts/test --portable
