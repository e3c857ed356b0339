# Installs Kibitzer in each way that the docs offer, outside the checkout, and runs the main job and `expert` with each.
# Usage: scripts/check install [--quick [WHEEL]]
# The git URLs install the last commit. With --quick, the crate is only packed, and only one wheel is installed:
# the one given, or else a debug build.
# Needs `maturin` on the path.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
given_wheel=${2:+$(realpath "$2")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset KIBITZER_BINARY PYTHONPATH
cd "$scratch"

main_job() {
    "$1" simulate doudizhu -n 10000 --seed 1 --log games.jsonl.zst --csv simulated.csv >/dev/null
    "$1" verify games.jsonl.zst | grep -q '10,000 legal'
    "$1" stats games.jsonl.zst --csv - | cmp - simulated.csv
    "$1" report games.jsonl.zst -o report.html >/dev/null
    "$1" rules doudizhu >/dev/null
    # Each expert needs its weights, which must have come along.
    for game in bridge contract-bridge doudizhu beast zhajinhua; do
        "$1" simulate $game -n 1 --seed 1 -p expert --log - | "$1" verify - | grep -q '1 legal'
    done
    echo "ok: $2"
}

step_env() {
    rm -f stepped.jsonl
    "$1/bin/python" - <<'END'
import kibitzer

env = kibitzer.Env("doudizhu", n=100, seed=1, threads=2, log="stepped.jsonl")
step = env.reset()
for _ in range(3):
    step = env.step(step.actions[step.offsets[:-1]])  # Three passes end each game.
assert step.done.all()
END
    "$1/bin/kibitzer" verify stepped.jsonl | grep -q '100 legal'
    echo 'ok: Env'
}

interrupt_and_resume() {
    local simulate=("$1" simulate beast --seed 1 -p greedy --jobs 1) status=0
    rm -f resumed.jsonl unbroken.jsonl
    # Without job control, a command in the background ignores Ctrl-C.
    set -m
    "${simulate[@]}" -n 1000000 --log resumed.jsonl >/dev/null &
    set +m
    until [[ -s resumed.jsonl.partial ]]; do
        kill -0 $!
        sleep 0.05
    done
    kill -INT $!
    wait $! || status=$?
    [[ $status == 130 ]] || { echo "Ctrl-C gave the exit code $status" >&2; exit 1; }

    local games=$(($(wc -l <resumed.jsonl.partial) + 1000))
    "${simulate[@]}" -n $games --log resumed.jsonl --resume >/dev/null
    "${simulate[@]}" -n $games --log unbroken.jsonl >/dev/null
    cmp resumed.jsonl unbroken.jsonl
    echo 'ok: Ctrl-C and --resume'
}

cluster_job() {
    "$1/bin/python" -m kibitzer.cluster simulate doudizhu -n 10000 --seed 1 --csv - | cmp - simulated.csv
    echo 'ok: the cluster command'
}

pip_install() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --no-compile --disable-pip-version-check "$2"
    main_job "$1/bin/kibitzer" "pip install $2"
    step_env "$1"
    interrupt_and_resume "$1/bin/kibitzer"
}

cargo package --quiet --manifest-path "$root/Cargo.toml" --allow-dirty --no-verify --target-dir packed
tar -xzf packed/package/kibitzer-*.crate

if [[ ${1-} == --quick ]]; then
    [[ $given_wheel ]] || (cd "$root" && maturin build --quiet --profile dev --out "$scratch/wheels")
    pip_install from-wheel "${given_wheel:-$(echo wheels/*.whl)}[dask]"
    cluster_job from-wheel
    exit
fi

# The four builds share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}
cargo install --quiet --locked --path kibitzer-*/ --root from-crate
main_job from-crate/bin/kibitzer 'cargo install from the packaged crate'
cargo install --quiet --locked --git "file://$root" --root from-git
main_job from-git/bin/kibitzer 'cargo install from a git URL'

(cd "$root" && maturin build --quiet --release --out "$scratch/wheels")
pip_install from-wheel wheels/*.whl
pip_install from-url "kibitzer-games[dask] @ git+file://localhost$root"
cluster_job from-url
