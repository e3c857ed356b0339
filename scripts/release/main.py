"""Checks that the current code gives the latest release's results, and opens every release's files."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import results
from cases import Case
from corrections import CORRECTIONS, Correction, uncorrected
from results import Result, Vocabulary
from tables import rows_of, table_of

RELEASE_COMMIT = "c688c34"
RELEASE_VERSION = f"kibitzer {cases.LATEST}"

ROOT = Path(__file__).resolve().parents[2]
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


def results_of(chosen: list[Case], binary: Path, inputs: Path) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda case: results.run(case, binary, inputs), chosen))


def digests_of(
    case: Case, result: Result, vocabulary: Vocabulary, left_out: Correction | None = None
) -> Digests:
    return results.digests(uncorrected(case, results.promised_parts(result, vocabulary), left_out))


def store(old: Path, inputs: Path) -> None:
    """The files that earlier releases wrote are kept as they are."""
    shutil.unpack_archive(STORE / "inputs.zip", inputs)
    shutil.rmtree(inputs / "fixtures")
    shutil.rmtree(inputs / "written" / cases.LATEST, ignore_errors=True)
    unpack_release(inputs, "fixtures", ":!fixtures/release")
    write_with_release(old, [run for run in cases.STORED_RUNS if run.release == cases.LATEST], inputs)
    with zipfile.ZipFile(STORE / "inputs.zip", "w") as archive:
        for path in sorted(path for path in inputs.rglob("*") if path.is_file()):
            # An entry that is made by name has a fixed date, so that the archive's bytes repeat.
            entry = zipfile.ZipInfo(path.relative_to(inputs).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    chosen = list(cases.stored_cases(inputs))
    found = results_of(chosen, old, inputs)
    vocabulary = results.vocabulary_of(found)
    (STORE / "headers.csv").write_bytes(table_of(vocabulary.headers))
    (STORE / "metrics.csv").write_bytes(table_of(sorted(map(list, vocabulary.metrics))))
    with open(STORE / "digests.txt", "w", encoding="utf-8") as file:
        for case, result in zip(chosen, found, strict=True):
            parts = [f"{part}={digest}" for part, digest in digests_of(case, result, vocabulary).items()]
            print(*name_of(case), *parts, file=file)


def stored_vocabulary() -> Vocabulary:
    headers = rows_of((STORE / "headers.csv").read_bytes())
    metrics = rows_of((STORE / "metrics.csv").read_bytes())
    return Vocabulary(headers, {(game, metric, key) for game, metric, key in metrics})


def stored_digests() -> dict[Name, Digests]:
    stored = {}
    for line in (STORE / "digests.txt").read_text(encoding="utf-8").splitlines():
        subject, check, *parts = line.split()
        stored[subject, check] = dict(part.split("=") for part in parts)
    return stored


def differing_parts(old: Digests, new: Digests) -> list[str]:
    return sorted(part for part in old.keys() | new.keys() if old.get(part) != new.get(part))


def keep_evidence(case: Case, build_name: str, result: Result) -> None:
    folder = EVIDENCE / case.subject / case.check / build_name
    folder.mkdir(parents=True)
    (folder / "commands").write_text("\n".join(case.commands) + "\n", encoding="utf-8")
    for name, content in result.items():
        (folder / name).write_bytes(content)


def count_differences(
    chosen: list[Case], expected: list[Digests], found: list[Result], of_old: list[Result]
) -> int:
    """Names each case that differs, and keeps its files. `of_old` may be empty."""
    vocabulary = stored_vocabulary()
    shutil.rmtree(EVIDENCE, ignore_errors=True)
    differing = 0
    for place, case in enumerate(chosen):
        parts = differing_parts(expected[place], digests_of(case, found[place], vocabulary))
        if parts:
            differing += 1
            print(f"differs: {case.subject} {case.check}: {', '.join(parts)}")
            keep_evidence(case, "new", found[place])
            if of_old:
                keep_evidence(case, "old", of_old[place])
    print(f"{len(chosen)} cases: {differing} differ" + (f"; see {EVIDENCE}" if differing else ""))
    return differing


def stored_cases_with_digests(inputs: Path) -> tuple[list[Case], list[Digests]]:
    shutil.unpack_archive(STORE / "inputs.zip", inputs)
    chosen = list(cases.stored_cases(inputs))
    stored = stored_digests()
    if {name_of(case) for case in chosen} != stored.keys():
        sys.exit("the cases are not those that are stored; run --store")
    return chosen, [stored[name_of(case)] for case in chosen]


def check_quickly(new: Path, inputs: Path) -> bool:
    chosen, expected = stored_cases_with_digests(inputs)
    return count_differences(chosen, expected, results_of(chosen, new, inputs), []) == 0


def cases_needing(
    correction: Correction, chosen: list[Case], of_old: list[Result], of_new: list[Result]
) -> int:
    vocabulary = stored_vocabulary()
    needing = 0
    for case, old, new in zip(chosen, of_old, of_new, strict=True):
        if any(correction.covers(case, file) for file in old):
            needing += digests_of(case, old, vocabulary, correction) != digests_of(
                case, new, vocabulary, correction
            )
    return needing


def check_in_full(new: Path, old: Path, inputs: Path) -> bool:
    """Runs both builds in the stored cases, and in longer ones."""
    chosen, stored = stored_cases_with_digests(inputs)
    write_with_release(old, cases.LONG_RUNS, inputs)
    chosen += cases.long_cases()
    shared = os.environ.get("KIBITZER_SHARED")
    if shared:
        (inputs / "shared").symlink_to(Path(shared).resolve())
        chosen += cases.shared_cases(inputs)
    else:
        print("KIBITZER_SHARED is not set, so its files are left out.")

    vocabulary = stored_vocabulary()
    of_old = results_of(chosen, old, inputs)
    expected = [digests_of(case, result, vocabulary) for case, result in zip(chosen, of_old, strict=True)]
    if expected[: len(stored)] != stored:
        sys.exit("the stored digests are not those of the release; run --store")
    of_new = results_of(chosen, new, inputs)
    is_sound = count_differences(chosen, expected, of_new, of_old) == 0

    for correction in CORRECTIONS:
        needing = cases_needing(correction, chosen, of_old, of_new)
        print(f"corrected in {needing} cases: {correction.reason}")
        # One that no case needs would only hide a later slip. Without the shared files that cannot be told.
        if needing == 0 and shared:
            is_sound = False
    return is_sound


def api_is_kept() -> bool:
    command = ["cargo", "test", "--quiet", "--test", "released_api"]
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/check release", description=__doc__)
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
            return 0 if check_quickly(arguments.quick, inputs) else 1
        old = release_binary(arguments.old)
        if arguments.store:
            store(old, inputs)
            return 0
        results_are_kept = check_in_full(arguments.new or build(ROOT), old, inputs)
    return 0 if api_is_kept() and results_are_kept else 1


if __name__ == "__main__":
    sys.exit(main())
