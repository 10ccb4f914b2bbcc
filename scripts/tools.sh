# shellcheck shell=bash
# Finds or installs what the other scripts need. Downloads go to a cache outside the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

CACHE=${WAVEPOOL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/wavepool}
TRUNK_VERSION=0.21.14
# The one that scripts/split/main.ts asks for.
BINARYEN_VERSION=121
# conda-forge has no wasm library for older releases.
FALLBACK_RUST=1.96.0
PATH=$CACHE/cargo/bin:$CACHE/binaryen/bin:$PATH:$CACHE/programs/bin:$CACHE/python/bin

say() { printf '\n==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

give_up() {
  printf '\nerror: %s\n' "$*" >&2
  exit 1
}

# On a closed network rustup hangs instead of failing, and macOS has no `timeout`.
within() {
  local seconds=$1 job watchdog status=0
  shift
  "$@" &
  job=$!
  (sleep "$seconds" && kill "$job") >/dev/null 2>&1 &
  watchdog=$!
  wait "$job" || status=$?
  kill "$watchdog" 2>/dev/null || true
  return "$status"
}

from_conda() {
  local prefix=$CACHE/$1 verb=create
  shift
  have micromamba || return 1
  if [[ -d $prefix/conda-meta ]]; then verb=install; fi
  say "Installing $* from conda-forge into $prefix"
  micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
}

from_apt() {
  have apt-get && [[ $(id -u) == 0 ]] || return 1
  say "Installing $1 with apt-get"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
}

has_wasm_target() {
  [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

need_wasm_target() {
  has_wasm_target && return
  if [[ ! -x $CACHE/conda/bin/rustc ]]; then
    say "Adding Rust's wasm32-unknown-unknown target with rustup"
    have rustup && within 90 rustup target add wasm32-unknown-unknown && return
    from_conda conda "rust=$FALLBACK_RUST" "rust-std-wasm32-unknown-unknown=$FALLBACK_RUST" ||
      give_up "Rust's wasm target is missing. Run 'rustup target add wasm32-unknown-unknown', or install micromamba, and try again."
  fi
  PATH=$CACHE/conda/bin:$PATH
}

from_cargo() {
  say "Building $1 into $CACHE/cargo. This takes a few minutes, once."
  cargo install --root "$CACHE/cargo" "$@" || give_up "Could not build $1. Install it yourself, put it on PATH, and try again."
}

need_binaryen() {
  [[ $(wasm-split --version 2>/dev/null) == *"version $BINARYEN_VERSION"* ]] && return
  from_conda binaryen "binaryen=$BINARYEN_VERSION" && return
  local release=version_$BINARYEN_VERSION system=linux
  if [[ $(uname) == Darwin ]]; then system=macos; fi
  say "Downloading binaryen into $CACHE/binaryen"
  mkdir -p "$CACHE/binaryen"
  curl --fail --silent --show-error --location --connect-timeout 20 --max-time 300 \
    "https://github.com/WebAssembly/binaryen/releases/download/$release/binaryen-$release-$(uname -m)-$system.tar.gz" |
    tar -xzf - -C "$CACHE/binaryen" --strip-components=1
}

need_site_tools() {
  have cargo || give_up "Rust is missing. Install it from https://rustup.rs and try again."
  have npm || give_up "Node.js is missing. Install version 20 or later from https://nodejs.org and try again."
  need_wasm_target
  have trunk || from_conda programs "trunk=$TRUNK_VERSION" || from_cargo trunk --version "$TRUNK_VERSION" --locked
  # Failing this, Trunk downloads wasm-opt itself, and the site is not split.
  need_binaryen || true

  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $bindgen"* ]]; then
    from_cargo wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --force
  fi
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing the npm packages into node_modules"
    npm ci --no-audit --no-fund || give_up "Could not install the npm packages. Run 'npm ci' to see why."
  fi
  cargo fetch --locked --quiet
  export TRUNK_SKIP_VERSION_CHECK=true
  if have wasm-opt; then export TRUNK_OFFLINE=true; fi
}

# Exports CHROMIUM, unless Playwright's own browser is to be used.
need_browser() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    if CHROMIUM=$(command -v "$name"); then
      export CHROMIUM
      return
    fi
  done
  if from_apt chromium && CHROMIUM=$(command -v chromium); then
    export CHROMIUM
    return
  fi
  say "Installing Playwright's Chromium"
  npx playwright install chromium || give_up "No browser was found. Install Chromium, or set CHROMIUM to its path, and try again."
}

need_test_tools() {
  need_site_tools
  if ! cargo clippy --version >/dev/null 2>&1 || ! cargo fmt --version >/dev/null 2>&1; then
    say "Adding Clippy and rustfmt with rustup"
    within 90 rustup component add clippy rustfmt || give_up "Run 'rustup component add clippy rustfmt' and try again."
  fi
  have python3 || from_apt python3 || give_up "Python 3.10 or later is missing. Install it and try again."
  have shellcheck || from_conda programs shellcheck || from_apt shellcheck ||
    give_up "ShellCheck is missing. Install it with your package manager and try again."
  if ! have ruff; then
    say "Installing Ruff into $CACHE/python"
    { python3 -m venv "$CACHE/python" && "$CACHE/python/bin/pip" install --quiet ruff; } ||
      give_up "Ruff is missing. Install it with 'pip install ruff' and try again."
  fi
  need_browser
}

need_bench_tools() {
  need_site_tools
  need_browser
  have kubectl || from_conda programs kubernetes-client ||
    give_up "kubectl is missing. Install it with your package manager and try again."
  # The shell has a `time` of its own, which knows nothing of memory.
  if ! command time --version >/dev/null 2>&1; then
    from_conda time time || from_apt time || give_up "GNU time is missing. Install it as 'time' and try again."
    PATH=$CACHE/time/bin:$PATH
  fi
}
