# Builds examples/hearts.rs and the game of docs/your-own-game.md in a crate outside the checkout, and runs the
# commands with each. The crate shares the checkout's target folder, and so its compiled dependencies.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p src/bin
cp "$root/examples/hearts.rs" src/bin/
sed -n '/^```rust/,/^```$/{/^```/!p}' "$root/docs/your-own-game.md" >src/bin/shed.rs
cp "$root/Cargo.lock" .
cat >Cargo.toml <<END
[package]
name = "own-games"
edition = "2024"

[dependencies]
kibitzer = { path = "$root" }

$(sed -n '/^\[profile.dev\]/,/^$/p' "$root/Cargo.toml")

[profile.dev.package]
kibitzer = { opt-level = 0, debug = false }
own-games = { opt-level = 0, debug = false }
END
cargo build --quiet

# Runs a command, which must succeed and print the text.
prints() {
    "${@:2}" >printed
    grep -qF "$1" printed || { echo "${*:2} did not print \`$1\`:" && cat printed && exit 1; }
}

# A person who tries every move, again and again.
for _ in {1..50}; do printf '%s\n' {C,D,H,S}{2,3,4,5,6,7,8,9,T,J,Q,K,A} draw; done >answers

for game in hearts shed; do
    program=$CARGO_TARGET_DIR/debug/$game
    "$program" simulate $game -n 200 --seed 1 --log $game.jsonl --csv $game.csv >/dev/null
    prints '200 legal' "$program" verify $game.jsonl
    "$program" stats $game.jsonl --csv - | cmp - $game.csv
    prints 'The game is over' "$program" replay $game.jsonl --record 7
    prints 'The game is over' "$program" play $game --seed 1 --log $game-played.jsonl <answers
    prints '1 legal' "$program" verify $game-played.jsonl
    prints 'A (greedy@1) is better' "$program" match $game greedy random -n 100 --seed 1
    echo "ok: $game in a crate of its own"
done
KIBITZER_BINARY=$CARGO_TARGET_DIR/debug/shed "$root/scripts/check" docs "$root/docs/your-own-game.md"
