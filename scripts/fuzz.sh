# Fuzzes the readers of JSON, PBN, LIN, maps and conditions, starting from the files in fixtures/ and examples/.
#
# Usage: scripts/check fuzz [SECONDS_FOR_EACH [TARGET] | --compile]
# Fuzzing needs a C++ compiler and `cargo install --locked cargo-fuzz`. --compile needs neither: it only checks that the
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

mkdir -p fuzz/corpus/{map,conditions}
cp examples/conditions/* fuzz/corpus/conditions
seed_map() { { cat "examples/$1"; printf '\0'; head -c 5000 "examples/$2"; } >"fuzz/corpus/map/${2##*/}"; }
seed_map maps/server-json.toml maps/server.jsonl
seed_map maps/server-csv.toml maps/server.csv
seed_map maps/server-text.toml maps/server.log
for number in 1 2 3; do
    seed_map homework/class.toml "homework/outputs/0$number.txt"
done

for target in ${2:-json pbn lin map conditions}; do
    corpus=fuzz/corpus/$target
    mkdir -p "$corpus"
    find fixtures -name "*.$target*" -size -16k -exec cp {} "$corpus" \;
    # Sanitizers need a nightly compiler. Overflow checks and debug assertions are on.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="${1:-600}" -max_len=8192 -timeout=10 -print_final_stats=1
done
