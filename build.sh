#!/usr/bin/env bash
# Builds, serves, tests and measures Locality Lab.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

usage() {
  cat <<'END'
usage: ./build.sh [COMMAND]

  (none)          build the site into dist/, with the single file and the zip
  quick [-lines]  the same without those two; -lines keeps line numbers in stack traces
  serve [FLAG]... build, then serve on this machine; needs only Go
  test            lint and test everything, installing the tools that are missing
  e2e [NAME]...   build quickly, then run app/e2e/NAME.test.js in Chromium
  bench           repeat the measurements of docs/performance.md
END
}

browser_tests() {
  node --test --test-concurrency=2 --test-reporter=spec "$@"
}

# The steps overlap, since installing and browser tests both spend much of their time waiting.
test_everything() {
  system_packages &
  local installing=$!
  install_linters
  go run ./cmd/site
  go build -o .tools/locality ./cmd/locality
  wait "$installing"
  node_packages

  local status=0
  browser_tests app/e2e/*.test.js >.tools/browser-tests.log 2>&1 &
  local browsing=$!
  .ci/lint || status=1
  RAPID_SEED=${RAPID_SEED:-1} go test ./... || status=1
  wait "$browsing" || status=1
  cat .tools/browser-tests.log
  return "$status"
}

command=${1:-build}
shift || true
case $command in
  build) go run ./cmd/site ;;
  quick) go run ./cmd/site -quick "$@" ;;
  serve)
    go run ./cmd/site -quick -lines
    exec go run ./cmd/locality serve "$@"
    ;;
  test) test_everything ;;
  e2e)
    node_packages
    go run ./cmd/site -quick
    specs=()
    for name in "$@"; do specs+=("app/e2e/$name.test.js"); done
    [ $# -gt 0 ] || specs=(app/e2e/*.test.js)
    browser_tests "${specs[@]}"
    ;;
  bench) exec bench/run "$@" ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
