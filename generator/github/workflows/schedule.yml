# Written by finishpost. GitHub switches an idle scheduled workflow off whole, so this one does nothing
# but call the referee, which keeps it on only while a race is running.
name: schedule

on:
  schedule:
    - cron: "23 * * * *"

permissions: {}

concurrency:
  group: schedule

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
