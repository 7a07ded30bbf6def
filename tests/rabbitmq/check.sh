#!/bin/sh
# Checks that the recordings still hold. Needs rabbitmq-server, and a python3 with pika, on PATH.
# With --long, it takes the cluster cases that wait out a long outage.
set -eu
here=$(dirname "$0")
case "${1:-}" in
  "") python3 -B "$here/record.py" --check && exec python3 -B "$here/record_cluster.py" --check ;;
  --long | *cluster/*) exec python3 -B "$here/record_cluster.py" --check "$@" ;;
  *) exec python3 -B "$here/record.py" --check "$@" ;;
esac
