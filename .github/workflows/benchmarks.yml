name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  speed:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          path: head
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      # Ratios from one machine compare; seconds from two do not.
      - name: Time the base branch
        if: github.event_name == 'pull_request'
        continue-on-error: true
        run: make -C base bench && rm -rf base/.venv
      - name: Time this change
        run: make -C head bench BENCH="--base ../base/out/benchmarks/report.json"
      - name: Publish the summary
        run: grep -v chart.svg head/out/benchmarks/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: benchmarks
          path: head/out/benchmarks
