# This is finishpost's own. A club's workflows come from generator/github/workflows/.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

concurrency:
  group: release-${{ github.ref }}

jobs:
  installer:
    name: Attach the Windows installer
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write # to make the release, and attach the installer
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - name: Install NSIS and micromamba
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends nsis
          conda create --yes --quiet --prefix "$RUNNER_TEMP/tools" --override-channels --channel conda-forge micromamba
      - name: Build
        run: PATH="$PATH:$RUNNER_TEMP/tools/bin" ./scripts/installer --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Attach it to the release, which is made if there is none
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/finishpost-*-setup.exe --clobber
        env:
          GH_TOKEN: ${{ github.token }}
