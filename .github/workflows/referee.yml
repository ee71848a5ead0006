# Written by finishpost. Move the pinned version with `finishpost github pin`.
name: referee

on:
  workflow_dispatch:
    inputs:
      probe:
        description: Also check that no other branch can read the key
        type: boolean
        default: false

permissions: {}

concurrency:
  group: referee

env:
  FINISHPOST_SOURCE: "."

jobs:
  # With no environment, this can see the key only if it was stored as a secret of the whole repository.
  probe:
    name: Look for the key where it must not be
    if: inputs.probe
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      loose: ${{ steps.look.outputs.loose }}
    steps:
      - name: Look
        id: look
        run: echo "loose=$LOOSE" >> "$GITHUB_OUTPUT"
        env:
          LOOSE: ${{ secrets.FINISHPOST_KEY != '' }} # zizmor: ignore[secrets-outside-env]

  referee:
    name: Do all that is outstanding
    needs: probe
    if: github.ref == 'refs/heads/main' && !failure() && !cancelled()
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: referee
      deployment: false
    permissions:
      actions: write # to start publish, switch the schedule on and off, and read the environment's rules
      contents: write # to push records, and accepted orders
      issues: write # to take orders and tasks, keep the GM's issue, and announce turns
      pages: read # to see whether Pages is on
      pull-requests: write # to find waiting orders, comment on them, and close those that must not be merged
      statuses: write # to mark them as sound or not
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: main
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          version: latest-known # to the pinned action, which has its checksum
          enable-cache: false
      - name: Install finishpost
        run: |
          source=.
          if [ "$FINISHPOST_SOURCE" != . ]; then
            source="$RUNNER_TEMP/finishpost"
            address="${FINISHPOST_SOURCE#git+}"
            git init --quiet "$source"
            git -C "$source" fetch --quiet --depth=1 "${address%@*}" "${address##*@}"
            git -C "$source" checkout --quiet FETCH_HEAD
          fi
          install() { uv pip install --quiet --no-config --python "$(command -v python)" --no-deps "$@"; }
          install --require-hashes --only-binary :all: --requirement "$source/generator/github/workflows/lock.txt"
          install --no-build-isolation "$source"
      - name: Referee
        run: finishpost github referee
        env:
          FINISHPOST_KEY: ${{ secrets.FINISHPOST_KEY }}
          FINISHPOST_KEY_IS_LOOSE: ${{ needs.probe.outputs.loose }}
          GH_TOKEN: ${{ github.token }}

  # This has no key and needs no finishpost, since either may be what has failed.
  alarm:
    name: Tell the GM of a second failure in a row
    needs: referee
    if: failure()
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read # to see how the last run ended
      issues: write # to tell the GM
    steps:
      - name: Open an issue, unless one is open for this run of failures
        run: |
          repo="repos/$GITHUB_REPOSITORY"
          export TITLE="The referee keeps failing"
          earlier=$(gh api "$repo/actions/workflows/referee.yml/runs?status=completed" \
            --jq '[.workflow_runs[].conclusion | select(. != "cancelled")][:2] | join(" ")')
          open=$(gh api "$repo/issues?creator=github-actions%5Bbot%5D" --jq 'map(select(.title == env.TITLE)) | length')
          if [ "$earlier" = "failure success" ] || { [ "${earlier%% *}" = failure ] && [ "$open" = 0 ]; }; then
            gh api "$repo/issues" --silent -f title="$TITLE" -f body="@$GITHUB_REPOSITORY_OWNER Turns may be waiting. \
          See the GM's issue, or else the referee's last run on the Actions page. If that run never began, see that the \
          environment \`referee\` admits the branch \`main\`, in the repository's settings. \
          Close this issue once it is mended."
          fi
        env:
          GH_TOKEN: ${{ github.token }}
