name: Browser tests
on: [push, pull_request]

jobs:
  test:
    # This image has Chrome and its driver.
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --no-fail-fast
      # Only with nextest, which hides what tests print:
      # - if: ${{ !cancelled() }}
      #   run: cat target/similo/annotations.txt || true
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: similo
          path: target/similo/
          if-no-files-found: ignore
