# Written by finishpost. Move the pinned version with `finishpost github pin`.
name: publish

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: publish

env:
  FINISHPOST_SOURCE: "@SOURCE@"

jobs:
  build:
    name: Build the site
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # to check out a private repository
      pages: read # to see whether Pages is on
    outputs:
      built: ${{ steps.build.outputs.built }}
      referee: ${{ steps.build.outputs.referee }}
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
      - name: Build
        id: build
        run: finishpost github build
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        if: steps.build.outputs.built == 'true'
        with:
          path: site

  deploy:
    name: Deploy to Pages
    needs: build
    if: needs.build.outputs.built == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      id-token: write # to prove to Pages which run is deploying
      pages: write # to deploy
    steps:
      - uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        id: deploy

  announce:
    name: Have the referee announce what the site now shows
    needs: [build, deploy]
    if: needs.build.outputs.referee == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: write # to start the referee on main, where the key is
    steps:
      - name: Call the referee
        run: gh api "repos/$GITHUB_REPOSITORY/actions/workflows/referee.yml/dispatches" -f ref=main
        env:
          GH_TOKEN: ${{ github.token }}
