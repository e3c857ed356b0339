#!/usr/bin/env bash
# Measures the tables in docs/audit.md. Fails unless each faulty dealer is caught in 190 of 200 logs, and
# at most 50 of 1,000 fair logs of each layout fail at alpha 0.05. The dealers are in tests/cli/dealers.rs.
# Usage: scripts/audit-power.sh BINARY
set -euo pipefail
KIBITZER_BINARY=$(realpath "${1:?usage: scripts/audit-power.sh BINARY}")
export KIBITZER_BINARY
cd "$(dirname "$0")/.."

cargo test --quiet --test cli power:: -- --ignored --nocapture --test-threads 1
