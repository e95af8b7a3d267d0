# shellcheck shell=bash
# Functions that find or install what the tests need, and a PATH that has it. Read it from the project's root.

readonly golangci_version=2.12.2 actionlint_version=1.7.12
readonly linters="$PWD/.tools/linters-$golangci_version-$actionlint_version"
export PATH="$linters/bin:$PWD/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null; }

# System packages are installed only by root; anyone else is told the command.
system_packages() {
  local missing=()
  has npm || missing+=(npm)
  [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || missing+=(chromium-headless-shell)
  has firefox-esr || has firefox || missing+=(firefox-esr)
  has WebKitWebDriver || missing+=(webkit2gtk-driver)
  has Xvfb || missing+=(xvfb)
  has shellcheck || missing+=(shellcheck)
  has parallel || missing+=(parallel)
  kpsewhich booktabs.sty >/dev/null 2>&1 || missing+=(texlive-latex-recommended)
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ] || ! has apt-get; then
    echo "The tests need more programs. On Debian: sudo apt-get install ${missing[*]}" >&2
    return 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda-forge has them ready built; building them takes two minutes.
install_linters() {
  [ ! -x "$linters/bin/actionlint" ] || return 0
  if has micromamba; then
    micromamba create --quiet --yes --prefix "$linters" --channel conda-forge \
      "golangci-lint=$golangci_version" "actionlint=$actionlint_version"
  else
    GOBIN="$linters/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
    GOBIN="$linters/bin" go install "github.com/rhysd/actionlint/cmd/actionlint@v$actionlint_version"
  fi
}

node_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
}
