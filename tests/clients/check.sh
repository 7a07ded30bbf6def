#!/bin/sh
# Compiles the code samples, then runs them against a throw-away RabbitMQ on loopback.
# Arguments pick the cases whose names contain them.
set -eu
cd "$(dirname "$0")/../.."
cargo build --quiet --bin acklab
ACKLAB="$(realpath "${CARGO_TARGET_DIR:-target}/debug/acklab")"
export ACKLAB PYTHONPATH="$PWD/tests/rabbitmq" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore::DeprecationWarning
[ $# -gt 0 ] || python3 tests/clients/variants.py
exec python3 tests/clients/outcomes.py "$@"
