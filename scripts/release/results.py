"""Running a case, and reducing what it writes to the part that a release promises."""

import hashlib
import json
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cases import Case
from tables import rows_of, table_of

BOT = Path(__file__).with_name("bot.py")
SECONDS_FOR_A_COMMAND = 600

# The content of each file that a case wrote, by name, and its exit codes.
Result = dict[str, bytes]


@dataclass
class Vocabulary:
    """The tables and metrics of the release. A later one may append columns, and add metrics."""

    headers: list[list[str]]
    # Each one's game, name and key.
    metrics: set[tuple[str, str, str]]


def run(case: Case, binary: Path, inputs: Path) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in [*inputs.iterdir(), BOT]:
            (folder / source.name).symlink_to(source)
        for copy, source in case.copies.items():
            shutil.copyfile(inputs / source, folder / copy)
        codes = []
        lists = b""
        for command in case.commands:
            words = [binary, *shlex.split(command)]
            done = subprocess.run(
                words, cwd=folder, capture_output=True, check=False, timeout=SECONDS_FOR_A_COMMAND
            )
            codes.append(str(done.returncode))
            # All that the other commands print is for people, and its wording may change.
            if command.startswith("hand "):
                lists += done.stdout
        files = {path.name: path.read_bytes() for path in folder.iterdir() if not path.is_symlink()}
    return {"exit-codes": " ".join(codes).encode(), "lists": lists, **files}


def promised_parts(result: Result, vocabulary: Vocabulary) -> Result:
    parts = {}
    for name, content in sorted(result.items()):
        # A compressor may improve. The cases unpack such files, and that is compared.
        if name.endswith((".gz", ".zst")) or (name == "lists" and not content):
            continue
        parts[name] = promised_part(name, content, vocabulary)
    return parts


def digests(parts: Result) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest()[:10] for name, content in parts.items()}


def promised_part(name: str, content: bytes, vocabulary: Vocabulary) -> bytes:
    if content and name.endswith(".csv"):
        return promised_table(content, vocabulary)
    if content and name.endswith(".json"):
        return promised_tally(content, vocabulary)
    return content


def promised_table(content: bytes, vocabulary: Vocabulary) -> bytes:
    all_rows = rows_of(content)
    known_headers = [header for header in vocabulary.headers if all_rows[0][: len(header)] == header]
    # Writing the rows again must not hide a change of quotes or line ends.
    if not known_headers or table_of(all_rows) != content:
        return content
    header = max(known_headers, key=len)
    kept = [header]
    for cells in all_rows[1:]:
        row = dict(zip(header, cells, strict=False))
        if "metric" in row and (row["game"], row["metric"], row["key"]) not in vocabulary.metrics:
            continue
        if "message" in row:
            row["message"] = ""
        kept.append(list(row.values()))
    return table_of(kept)


def compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def sealed(fields: dict) -> bytes:
    """A tally's file, given all its fields but the checksum."""
    checksum = hashlib.sha256(compact(fields)).hexdigest()
    return compact({**fields, "checksum": checksum}) + b"\n"


def promised_tally(content: bytes, vocabulary: Vocabulary) -> bytes:
    tally = json.loads(content)
    del tally["checksum"]
    # Writing it again must not hide a change of layout, or a wrong checksum.
    if sealed(tally) != content:
        return content
    for group in tally["groups"]:
        group["counters"] = [
            counter
            for counter in group["counters"]
            if (group["game"], counter["metric"], counter["key"]) in vocabulary.metrics
        ]
    return sealed(tally)


def vocabulary_of(results: list[Result]) -> Vocabulary:
    headers = set()
    metrics = set()
    for result in results:
        for name, content in result.items():
            if content and name.endswith(".csv"):
                headers.add(tuple(rows_of(content)[0]))
            if content and name.endswith(".json"):
                for group in json.loads(content)["groups"]:
                    metrics.update((group["game"], each["metric"], each["key"]) for each in group["counters"])
    return Vocabulary([list(header) for header in sorted(headers)], metrics)
