#!/usr/bin/env bash
# Installs the npm package and the crate outside the checkout, each from its archive and from a git URL.
set -euo pipefail
cd "$(dirname "$0")"
node --test --test-concurrency=1 ./*.test.mjs
