# shellcheck shell=bash
# Finds or installs what ./dev needs. Tools go into a cache outside the checkout, so that each is installed once.

CACHE="${ACKLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/acklab}"
WASM=wasm32-unknown-unknown
RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
BINDGEN_VERSION=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
export PATH="$CACHE/rust/bin:$CACHE/wasm-bindgen-$BINDGEN_VERSION/bin:$CACHE/cargo/bin:$CACHE/binaryen/node_modules/.bin:$PATH"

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

has_rust() {
  [[ "$(rustc --version 2>/dev/null)" == "rustc $RUST_VERSION "* ]] &&
    [ -d "$(rustc --print target-libdir --target $WASM)" ]
}

# conda-forge comes first, as it also has Trunk and wasm-opt ready built.
need_rust() {
  has_rust && return
  if have micromamba; then
    conda_env rust rust=$RUST_VERSION rust-std-$WASM=$RUST_VERSION trunk=$TRUNK_VERSION binaryen=$BINARYEN_VERSION
  elif have rustup; then
    rustup toolchain install $RUST_VERSION --no-self-update --profile minimal --target $WASM --component clippy,rustfmt
    PATH="$(dirname "$(rustup which --toolchain $RUST_VERSION rustc)"):$PATH"
  fi
  hash -r
  has_rust || fail "this needs Rust $RUST_VERSION with the $WASM target: install rustup, then run it again"
}

# It runs for only a second or two, so optimising it fully would cost more than it saves.
install_bindgen() {
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install --locked --root "$CACHE/wasm-bindgen-$BINDGEN_VERSION" \
    wasm-bindgen-cli --version "$BINDGEN_VERSION" --bin wasm-bindgen
}

need_build_tools() {
  need_rust
  [ "$(trunk --version 2>/dev/null)" = "trunk $TRUNK_VERSION" ] ||
    cargo install --locked --root "$CACHE/cargo" trunk --version $TRUNK_VERSION
  if ! have wasm-opt && have npm; then
    npm install --no-audit --no-fund --prefix "$CACHE/binaryen" binaryen@$BINARYEN_VERSION
  fi
  have wasm-opt || cargo install --locked --root "$CACHE/cargo" wasm-opt
  export TRUNK_OFFLINE=true
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ] ||
    install_bindgen
  hash -r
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

need_fuzzer() {
  need_rust
  have cargo-fuzz || cargo install --locked --root "$CACHE/cargo" cargo-fuzz
}
