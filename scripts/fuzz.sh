# Fuzzes the readers of JSON, PBN and LIN, starting from the records in fixtures/.
#
# Usage: scripts/check fuzz [SECONDS_FOR_EACH | --compile]
# Fuzzing needs a C++ compiler and `cargo install cargo-fuzz`. --compile needs neither: it only checks that the
# targets compile.
set -euo pipefail
cd "$(dirname "$0")/.."

# With a second Cargo.toml in the repository, `cargo install --git` would not know which package is meant.
cp fuzz/manifest.toml fuzz/Cargo.toml
cp Cargo.lock fuzz/

if [[ ${1-} == --compile ]]; then
    # With the checkout's versions, profile and target folder, no dependency is compiled a second time.
    sed -n '/^\[profile\.dev/,/^$/p' Cargo.toml >>fuzz/Cargo.toml
    exec cargo check --manifest-path fuzz/Cargo.toml --no-default-features --target-dir "${CARGO_TARGET_DIR:-target}"
fi

for target in json pbn lin; do
    corpus=fuzz/corpus/$target
    mkdir -p "$corpus"
    find fixtures -name "*.$target*" -size -16k -exec cp {} "$corpus" \;
    # Sanitizers need a nightly compiler. Overflow checks and debug assertions are on.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="${1:-600}" -max_len=8192 -timeout=10 -print_final_stats=1
done
