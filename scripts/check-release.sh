#!/usr/bin/env bash
# Checks that the current code gives the results of the latest release. See docs/releases.md, or --help.
set -euo pipefail
exec python3 "$(dirname "$0")/release/main.py" "$@"
