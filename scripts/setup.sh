# shellcheck shell=bash
# Finds or installs what ./dev needs. Tools go into a cache outside the checkout, so that each is installed once.

CACHE="${ACKLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/acklab}"
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
BINDGEN_VERSION=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
export PATH="$CACHE/rust/bin:$CACHE/wasm-bindgen-$BINDGEN_VERSION/bin:$CACHE/cargo/bin:$PATH"

have() { command -v "$1" >/dev/null; }

fail() {
  echo "dev: $*" >&2
  exit 1
}

# conda_env NAME PACKAGE...: installs from conda-forge, unless that very list is there already.
conda_env() {
  local prefix="$CACHE/$1"
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ] || return 0
  have micromamba || fail "this needs micromamba, to install from conda-forge: $*"
  local verb=create
  [ ! -d "$prefix/conda-meta" ] || verb=install
  micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}

debian_packages() {
  have apt-get || fail "please install: $*"
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

has_wasm_target() {
  have rustc && [ -d "$(rustc --print target-libdir --target $WASM 2>/dev/null)" ]
}

need_rust() {
  has_wasm_target && return
  have rustup && rustup target add $WASM 2>/dev/null && return
  have micromamba || fail "this needs Rust with the $WASM target: install rustup, then run it again"
  conda_env rust rust=1.96.0 rust-std-$WASM=1.96.0 trunk=$TRUNK_VERSION binaryen=121
  hash -r
}

need_build_tools() {
  need_rust
  [ "$(trunk --version 2>/dev/null)" = "trunk $TRUNK_VERSION" ] ||
    cargo install --locked --root "$CACHE/cargo" trunk --version $TRUNK_VERSION
  have wasm-opt || cargo install --locked --root "$CACHE/cargo" wasm-opt
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ] ||
    cargo install --locked --root "$CACHE/wasm-bindgen-$BINDGEN_VERSION" wasm-bindgen-cli --version "$BINDGEN_VERSION"
  hash -r
}

# The folder that Cargo unpacks crates into.
registry_sources() {
  local manifest
  manifest=$(cargo metadata --locked --offline --format-version 1 | grep -o '"manifest_path":"[^"]*/humantime-[^"]*"' | head -n 1)
  manifest=${manifest#*:\"}
  echo "${manifest%/humantime-*}"
}

need_node_packages() {
  if ! have npm; then
    conda_env node nodejs=22
    export PATH="$CACHE/node/bin:$PATH"
  fi
  cmp -s package-lock.json node_modules/.installed && return
  npm ci --no-audit --no-fund --ignore-scripts
  cp package-lock.json node_modules/.installed
}

need_browser() {
  need_node_packages
  local candidate
  for candidate in "${CHROMIUM:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=$(command -v "$candidate") && break
  done
  if [ -z "$CHROMIUM" ]; then
    debian_packages chromium
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
}

need_python() {
  local venv="$CACHE/python"
  if ! cmp -s scripts/requirements.txt "$venv/.installed"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --requirement scripts/requirements.txt
    cp scripts/requirements.txt "$venv/.installed"
  fi
  export PATH="$venv/bin:$PATH"
}

need_linters() {
  need_rust
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 || rustup component add clippy rustfmt
  need_node_packages
  need_python
  have shellcheck || debian_packages shellcheck
}

need_outside_programs() {
  need_python
  conda_env rabbitmq rabbitmq-server=4.2.5
  conda_env hosts mdbook firefox geckodriver
  export PATH="$PATH:$CACHE/hosts/bin"
  export PATH="$CACHE/python/bin:$CACHE/rabbitmq/bin:$PATH"
  { have go && [ -d /usr/share/gocode/src/github.com/rabbitmq/amqp091-go ]; } ||
    debian_packages golang-go golang-github-rabbitmq-amqp091-go-dev
}
