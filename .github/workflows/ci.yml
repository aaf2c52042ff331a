name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        go: ["1.26", "1.27"]
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap.
    container: golang:${{ matrix.go }}
    timeout-minutes: 30
    env:
      # The image forbids other toolchains, and a test builds with one.
      GOTOOLCHAIN: auto
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Let git read a checkout that another user owns
        run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
