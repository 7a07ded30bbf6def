#!/bin/sh
# Runs `acklab test` on real programs, against a throw-away RabbitMQ on loopback.
# Arguments pick the checks whose names contain them.
set -eu
cd "$(dirname "$0")/../.."
cargo build --quiet --bin acklab
ACKLAB="$(realpath "${CARGO_TARGET_DIR:-target}/debug/acklab")"
export ACKLAB PYTHONPATH="$PWD/tests/rabbitmq:$PWD/tests/clients" PYTHONDONTWRITEBYTECODE=1
exec python3 tests/real/campaigns.py "$@"
