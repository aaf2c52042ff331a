# Runs the built-in workloads on two architectures, and publishes the reports on GitHub Pages.
name: suite

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: suite

jobs:
  measure:
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      - name: Install the C++ libraries
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq g++ rapidjson-dev nlohmann-json3-dev libsimdjson-dev
      - run: go install .
      - name: Run the suite
        env:
          ARCH: ${{ matrix.arch }}
        run: |
          mkdir site
          marshalbench suite -o "site/$ARCH.json" -o "site/$ARCH.html" -o "site/$ARCH.csv" -o summary.md
          cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: suite-${{ matrix.arch }}
          path: site/

  compare:
    needs: measure
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
      - uses: actions/download-artifact@v8
        with:
          pattern: suite-*
          merge-multiple: true
          path: site/
      - run: go install .
      - name: Set the results side by side
        run: |
          marshalbench report -C site amd64.json arm64.json -o compare.html --format markdown >> "$GITHUB_STEP_SUMMARY"
          cp site/amd64.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/

  publish:
    needs: compare
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
