# Written by finishpost. It has no key and reads nothing that anyone wrote: it only calls the referee.
# A push runs the workflows of the pushed branch, so `orders` has a copy.
name: doorbell

on: # zizmor: ignore[dangerous-triggers]
  push:
    branches: [main, orders]
  issues:
    types: [opened, edited, reopened, closed]
  workflow_run:
    workflows: [knock]
    types: [requested]
  issue_comment: # If a pull request's knock goes unheard, any comment on it will do.
    types: [created]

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
