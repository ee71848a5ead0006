# Written by `finishpost github setup`. Move the pinned version with `finishpost github pin`.
name: publish

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: publish

env:
  FINISHPOST_SOURCE: "git+https://github.com/author/finishpost@54ec5aba62b8d8705ab2cf21a64cc2d030b9dde0"

jobs:
  build:
    name: Build the site
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # to check out a private repository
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
          lock="$source/generator/github/workflows/lock.txt"
          if [ -f "$lock" ]; then
            python -I -m pip install --quiet --require-hashes --no-deps --only-binary :all: --requirement "$lock"
            python -I -m pip install --quiet --no-deps --no-build-isolation "$FINISHPOST_SOURCE"
          else # Release 1 has no lock.
            python -I -m pip install --quiet "$FINISHPOST_SOURCE"
          fi
      - name: Build
        id: build
        run: finishpost github build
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
