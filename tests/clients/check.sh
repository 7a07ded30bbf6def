#!/bin/sh
# Compiles the code samples, then runs them against a throw-away RabbitMQ on loopback.
# Arguments pick the cases whose names contain them; `failover` runs only the check on a cluster.
set -eu
cd "$(dirname "$0")/../.."
# The command as the Rust tests have it, whose finder is some ten times quicker than a debug build's.
cargo test --locked --quiet --no-run --test cli
ACKLAB="$(realpath "${CARGO_TARGET_DIR:-target}/debug/acklab")"
export ACKLAB PYTHONPATH="$PWD/tests/rabbitmq" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore::DeprecationWarning
[ "${1:-}" != failover ] || exec python3 tests/clients/failover.py
[ $# -gt 0 ] || python3 tests/clients/variants.py
[ $# -gt 0 ] || python3 tests/clients/failover.py
exec python3 tests/clients/outcomes.py "$@"
