#!/usr/bin/env bash
# Runs dist/ in pages that real generators have built, under a real SCORM run-time, and in Firefox.
set -euo pipefail
cd "$(dirname "$0")"
node --test --test-concurrency=2 ./*.test.mjs
