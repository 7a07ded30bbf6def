#!/bin/sh
# Compiles the code samples, then runs them against a throw-away RabbitMQ on loopback.
# Arguments pick the cases whose names contain them; `failover` runs only the check on a cluster.
set -eu
cd "$(dirname "$0")/../.."
cargo build --quiet --bin acklab
ACKLAB="$(realpath "${CARGO_TARGET_DIR:-target}/debug/acklab")"
export ACKLAB PYTHONPATH="$PWD/tests/rabbitmq" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore::DeprecationWarning
[ "${1:-}" != failover ] || exec python3 tests/clients/failover.py
[ $# -gt 0 ] || python3 tests/clients/variants.py
[ $# -gt 0 ] || python3 tests/clients/failover.py
exec python3 tests/clients/outcomes.py "$@"
