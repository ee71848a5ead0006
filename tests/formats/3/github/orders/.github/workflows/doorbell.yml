# Written by `finishpost github setup`. A push runs the workflows of the pushed branch, so `orders` has a copy.
name: doorbell

on:
  push:
    branches: [orders]
  issues:
    types: [opened, edited, reopened]

permissions: {}

concurrency:
  group: doorbell

jobs:
  ring:
    name: Call the referee
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: write # to start the referee on main, where the key is
    steps:
      - name: Call the referee
        run: gh api "repos/$GITHUB_REPOSITORY/actions/workflows/referee.yml/dispatches" -f ref=main
        env:
          GH_TOKEN: ${{ github.token }}
