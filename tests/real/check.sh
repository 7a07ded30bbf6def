#!/bin/sh
# Runs `acklab test` on real programs, against a throw-away RabbitMQ on loopback.
# Arguments pick the checks whose names contain them.
set -eu
cd "$(dirname "$0")/../.."
# The command as the Rust tests have it, whose finder is some ten times quicker than a debug build's.
cargo test --locked --quiet --no-run --test cli
ACKLAB="$(realpath "${CARGO_TARGET_DIR:-target}/debug/acklab")"
export ACKLAB PYTHONPATH="$PWD/tests/rabbitmq:$PWD/tests/clients" PYTHONDONTWRITEBYTECODE=1
exec python3 tests/real/campaigns.py "$@"
