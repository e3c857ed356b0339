#!/usr/bin/env bash
# Installs Kibitzer in each way that the docs offer, outside the checkout, and runs the main job with each.
# The git URLs install the last commit. With --quick, only a debug wheel is installed and the crate only packed.
# Needs `maturin` on the path.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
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
    echo "ok: $2"
}

pip_install() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
    "$1/bin/python" -c 'import kibitzer'
    main_job "$1/bin/kibitzer" "pip install $2"
}

cargo package --quiet --manifest-path "$root/Cargo.toml" --allow-dirty --no-verify --target-dir packed
tar -xzf packed/package/kibitzer-*.crate

if [[ ${1-} == --quick ]]; then
    (cd "$root" && maturin build --quiet --profile dev --out "$scratch/wheels")
    pip_install from-wheel wheels/*.whl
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
from-url/bin/python -m kibitzer.cluster simulate doudizhu -n 10000 --seed 1 --csv - | cmp - simulated.csv
echo 'ok: the cluster command'
