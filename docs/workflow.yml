name: Browser tests
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      # Use the runner's Google Chrome: the runner's Chromium cannot start its sandbox.
      SIMILO_BROWSER: chrome
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --workspace --no-fail-fast
      # Only with nextest, which hides what tests print:
      # - if: ${{ !cancelled() }}
      #   run: cat target/similo/annotations.txt || true
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: similo
          path: target/similo/
          if-no-files-found: ignore
