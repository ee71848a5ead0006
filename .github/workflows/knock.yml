# Written by finishpost. A pull request's own run has no rights, so this does nothing. But the doorbell on `main` hears
# that it was asked for, and calls the referee to give a verdict. Its job is skipped, so that it shows no green tick.
name: knock

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions: {}

concurrency:
  group: knock-${{ github.ref }}

jobs:
  knock:
    name: The referee will give its verdict
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 1
    steps:
      - run: exit 0
