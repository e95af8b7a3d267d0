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
  quick           the same without those two
  serve [FLAG]... build, then serve on this machine; needs only Go
  test            lint and test everything, installing the tools that are missing
  fresh [PKG]...  run the property tests on a new seed; RAPID_SEED=N repeats one, RAPID_CHECKS=N draws more cases
  e2e [NAME]...   build quickly, then run app/e2e/NAME.test.js in Chromium
  bench           repeat the measurements of docs/performance.md
END
}

# Two processes take the files in turn. One for each file would start a browser and compile the page each time.
browser_tests() {
  local halves=("" "") turn=0 status=0 file
  for file in "$@"; do halves[turn++ % 2]+="import './$file';"; done
  node --test-reporter=spec --input-type=module --eval "${halves[1]}" >.tools/second-half.log 2>&1 &
  node --test-reporter=spec --input-type=module --eval "${halves[0]}" || status=1
  wait $! || status=1
  cat .tools/second-half.log
  return "$status"
}

# The steps overlap, since installing and browser tests both spend much of their time waiting.
test_everything() {
  export GOGC=${GOGC:-400} # the compiler and the linter are quicker when they collect garbage less often
  # With its profile, the command line would compile every package again. Only a debugger reads DWARF.
  GOFLAGS="$(go env GOFLAGS) -pgo=off -gcflags=all=-dwarf=false -ldflags=-w"
  export GOFLAGS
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
  nice .ci/lint || status=1 # the browser goes first, since its tests have time limits
  RAPID_SEED=${RAPID_SEED:-1} nice go test -vet=off ./... || status=1 # the linter has run vet
  wait "$browsing" || status=1
  cat .tools/browser-tests.log
  return "$status"
}

# Prints the packages whose tests draw random cases.
property_packages() {
  go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' "$@" | awk '/pgregory.net\/rapid/ { print $1 }'
}

# "test" keeps to one seed, so that a failure there comes from the change under test. This looks for new cases.
test_fresh() {
  local seed=${RAPID_SEED:-$(od -An -N4 -tu4 /dev/urandom | tr -d ' ')}
  local checks=${RAPID_CHECKS:-100}
  local packages
  packages=$(property_packages "${@:-./...}")
  if [ -z "$packages" ]; then
    echo "There are no property tests in $*." >&2
    return 2
  fi
  echo "Seed $seed, $checks cases for each property"
  # shellcheck disable=SC2086 # one word for each package
  if ! RAPID_SEED=$seed RAPID_CHECKS=$checks RAPID_NOFAILFILE=true go test -count=1 $packages; then
    echo "To repeat this: RAPID_SEED=$seed RAPID_CHECKS=$checks ./build.sh fresh $*" >&2
    return 1
  fi
}

command=${1:-build}
shift || true
case $command in
  build) go run ./cmd/site ;;
  quick) go run ./cmd/site -quick ;;
  serve)
    go run ./cmd/site
    exec go run ./cmd/locality serve "$@"
    ;;
  test) test_everything ;;
  fresh) test_fresh "$@" ;;
  e2e)
    node_packages
    go run ./cmd/site -quick
    specs=()
    for name in "$@"; do specs+=("app/e2e/$name.test.js"); done
    [ $# -gt 0 ] || specs=(app/e2e/*.test.js)
    SCREENSHOTS=1 browser_tests "${specs[@]}"
    ;;
  bench) exec bench/run "$@" ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
