# Written by `finishpost github setup`. Move the pinned version with `finishpost github pin`.
name: referee

on:
  workflow_dispatch:
  schedule:
    - cron: "23 * * * *"

permissions: {}

concurrency:
  group: referee

env:
  FINISHPOST_SOURCE: "@SOURCE@"

jobs:
  referee:
    name: Resolve what is due
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: referee
      deployment: false
    permissions:
      actions: write # to start publish
      contents: write # to push records, and accepted orders
      issues: write # to announce turns
      pull-requests: read # to find waiting orders
      statuses: write # to mark them as sound or not
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: main
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - name: Install finishpost
        run: python -I -m pip install --quiet "$FINISHPOST_SOURCE"
      - name: Referee
        run: finishpost github referee
        env:
          FINISHPOST_KEY: ${{ secrets.FINISHPOST_KEY }}
          GH_TOKEN: ${{ github.token }}
