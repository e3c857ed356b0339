"""Checks that the current code gives the results of release 0.1.0, but for those in corrected.txt."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import results
from cases import Case
from results import Vocabulary

RELEASE_COMMIT = "b1385aa"
RELEASE_VERSION = "kibitzer 0.1.0"

ROOT = Path(__file__).resolve().parents[2]
CORRECTED = Path(__file__).with_name("corrected.txt")
STORE = ROOT / "fixtures/release"
WORK = ROOT / "target/check-release"
# What the two builds wrote in the cases that failed.
EVIDENCE = WORK / "differences"

# A case's subject and check.
Name = tuple[str, str]
Digests = dict[str, str]


def name_of(case: Case) -> Name:
    return case.subject, case.check


def unpack_release(folder: Path, *paths: str) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE_COMMIT, *paths], cwd=ROOT)
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def build(source: Path) -> Path:
    target = source / "target"
    subprocess.run(["cargo", "build", "--locked", "--target-dir", target], cwd=source, check=True)
    return target / "debug/kibitzer"


def release_binary(given: Path | None) -> Path:
    source = WORK / RELEASE_COMMIT
    binary = given or source / "target/debug/kibitzer"
    if not given and not binary.exists():
        unpack_release(source)
        build(source)
    version = subprocess.check_output([binary, "--version"], text=True).strip()
    if version != RELEASE_VERSION:
        sys.exit(f"{binary} is {version}, not {RELEASE_VERSION}")
    return binary


def write_with_release(old: Path, runs: list[cases.Run], inputs: Path) -> None:
    """Writes each run's logs and tally, and beside each log what a kill would have left of it."""
    for run in runs:
        folder = inputs / run.folder
        folder.mkdir(parents=True)
        for command in cases.writing(run):
            subprocess.run([old, *command.split()], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        for name in cases.LOG_NAMES:
            log = (folder / name).read_bytes()
            (folder / f"{name}.cut").write_bytes(log[: len(log) * 4 // 5])


def digests_of(chosen: list[Case], binary: Path, inputs: Path, vocabulary: Vocabulary) -> dict[Name, Digests]:
    def digest(case: Case) -> tuple[Name, Digests]:
        return name_of(case), results.digests(results.run(case, binary, inputs), vocabulary)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(pool.map(digest, chosen))


def store(old: Path, inputs: Path) -> None:
    unpack_release(inputs, "fixtures")
    write_with_release(old, cases.STORED_RUNS, inputs)
    with zipfile.ZipFile(STORE / "inputs.zip", "w") as archive:
        for path in sorted(path for path in inputs.rglob("*") if path.is_file()):
            # An entry that is made by name has a fixed date, so that the archive's bytes repeat.
            entry = zipfile.ZipInfo(path.relative_to(inputs).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    found = {name_of(case): results.run(case, old, inputs) for case in cases.stored_cases(inputs)}
    vocabulary = results.vocabulary_of(list(found.values()))
    (STORE / "headers.csv").write_bytes(results.table_of(vocabulary.headers))
    (STORE / "metrics.csv").write_bytes(results.table_of(sorted(map(list, vocabulary.metrics))))
    with open(STORE / "digests.txt", "w", encoding="utf-8") as file:
        for name, result in found.items():
            parts = [f"{part}={digest}" for part, digest in results.digests(result, vocabulary).items()]
            print(*name, *parts, file=file)


def stored_vocabulary() -> Vocabulary:
    headers = results.rows_of((STORE / "headers.csv").read_bytes())
    metrics = results.rows_of((STORE / "metrics.csv").read_bytes())
    return Vocabulary(headers, {(game, metric, key) for game, metric, key in metrics})


def stored_digests() -> dict[Name, Digests]:
    stored = {}
    for line in (STORE / "digests.txt").read_text(encoding="utf-8").splitlines():
        subject, check, *parts = line.split()
        stored[subject, check] = dict(part.split("=") for part in parts)
    return stored


def corrected_cases() -> set[Name]:
    corrected = set()
    for number, line in enumerate(CORRECTED.read_text(encoding="utf-8").splitlines(), start=1):
        entry, _, reason = line.partition("#")
        if not entry.strip():
            continue
        subject, *checks = entry.split()
        if not checks or not reason.strip():
            sys.exit(f"{CORRECTED}:{number}: expected `SUBJECT CHECK... # reason`")
        corrected.update((subject, check) for check in checks)
    return corrected


def differing_parts(old: Digests, new: Digests) -> list[str]:
    return sorted(part for part in old.keys() | new.keys() if old.get(part) != new.get(part))


def keep_evidence(case: Case, binaries: dict[str, Path], inputs: Path) -> None:
    for build_name, binary in binaries.items():
        folder = EVIDENCE / case.subject / case.check / build_name
        folder.mkdir(parents=True)
        (folder / "commands").write_text("\n".join(case.commands) + "\n", encoding="utf-8")
        for name, content in results.run(case, binary, inputs).items():
            (folder / name).write_bytes(content)


def print_unlisted(differences: dict[Name, list[str]]) -> None:
    checks_by_subject = defaultdict(list)
    for (subject, check), parts in differences.items():
        print(f"differs: {subject} {check}: {', '.join(parts)}")
        checks_by_subject[subject].append(check)
    print(f"\nThe outputs are in {EVIDENCE}.")
    print(f"Add what is meant to differ to {CORRECTED}, with a reason after each #:\n")
    for subject, checks in checks_by_subject.items():
        print(subject, *checks, "#")
    print()


def check(new: Path, old: Path | None, inputs: Path) -> bool:
    """Compares `new` with the stored digests, and in more cases with `old` if that is given."""
    corrected = corrected_cases()
    vocabulary = stored_vocabulary()
    expected = stored_digests()
    shutil.unpack_archive(STORE / "inputs.zip", inputs)
    chosen = list(cases.stored_cases(inputs))
    if {name_of(case) for case in chosen} != expected.keys():
        sys.exit("the cases are not those that are stored; run --store")
    shared = os.environ.get("KIBITZER_SHARED")
    if old:
        if digests_of(chosen, old, inputs, vocabulary) != expected:
            sys.exit("the stored digests are not those of the release; run --store")
        write_with_release(old, cases.LONG_RUNS, inputs)
        more = list(cases.long_cases())
        if shared:
            (inputs / "shared").symlink_to(Path(shared).resolve())
            more += cases.shared_cases(inputs)
        else:
            print("KIBITZER_SHARED is not set, so its files are left out.")
        expected |= digests_of(more, old, inputs, vocabulary)
        chosen += more

    found = digests_of(chosen, new, inputs, vocabulary)
    differences = {name: differing_parts(expected[name], found[name]) for name in found}
    unlisted = {name: parts for name, parts in differences.items() if parts and name not in corrected}
    shutil.rmtree(EVIDENCE, ignore_errors=True)
    for case in chosen:
        if name_of(case) in unlisted:
            keep_evidence(case, {"old": old, "new": new} if old else {"new": new}, inputs)
    if unlisted:
        print_unlisted(unlisted)

    wrongly_listed = 0
    for subject, check_name in sorted(corrected):
        would_have_run = old and (shared or not subject.startswith("shared/"))
        if differences.get((subject, check_name)) == []:
            print(f"listed, but does not differ: {subject} {check_name}")
            wrongly_listed += 1
        elif (subject, check_name) not in differences and would_have_run:
            print(f"listed, but is no case: {subject} {check_name}")
            wrongly_listed += 1

    listed = sum(1 for name in corrected if differences.get(name))
    print(f"{len(chosen)} cases: {listed} corrected, {len(unlisted)} differ, {wrongly_listed} wrongly listed")
    return not unlisted and not wrongly_listed


def api_is_kept() -> bool:
    command = ["cargo", "test", "--quiet", "--test", "api_0_1"]
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="check-release.sh", description=__doc__)
    binary = {"type": existing_file, "metavar": "BINARY"}
    parser.add_argument("--old", **binary, help=f"a build of {RELEASE_COMMIT}, to save building one")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--new", **binary, help="a build of the current code, likewise")
    form.add_argument("--quick", **binary, help="only compare this build with the stored digests")
    form.add_argument("--store", action="store_true", help="write fixtures/release again, with the old build")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        inputs = Path(folder)
        if arguments.quick:
            return 0 if check(arguments.quick, None, inputs) else 1
        old = release_binary(arguments.old)
        if arguments.store:
            store(old, inputs)
            return 0
        results_are_kept = check(arguments.new or build(ROOT), old, inputs)
    return 0 if api_is_kept() and results_are_kept else 1


if __name__ == "__main__":
    sys.exit(main())
