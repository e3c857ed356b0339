#!/usr/bin/env bash
# Fuzzes the readers of JSON, PBN and LIN, starting from the records in fixtures/.
#
# Usage: scripts/fuzz.sh [SECONDS_FOR_EACH]
# Needs a C++ compiler and `cargo install cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")/.."

# With a second Cargo.toml in the repository, `cargo install --git` would not know which package is meant.
cp fuzz/manifest.toml fuzz/Cargo.toml

for target in json pbn lin; do
    corpus=fuzz/corpus/$target
    mkdir -p "$corpus"
    find fixtures -name "*.$target*" -size -16k -exec cp {} "$corpus" \;
    # Sanitizers need a nightly compiler. Overflow checks and debug assertions are on.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="${1:-600}" -max_len=8192 -timeout=10 -print_final_stats=1
done
