#!/bin/sh
# Checks that the recordings still hold. Needs rabbitmq-server, and a python3 with pika, on PATH.
set -eu
exec python3 -B "$(dirname "$0")/record.py" --check "$@"
