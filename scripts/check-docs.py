#!/usr/bin/env python3
"""Run the examples of the manual as written, compare what they print, and follow its links.

Usage: scripts/check-docs.py BINARY [PAGE...]

Each page runs in an empty folder with the repository's samples. A block after "Save this as `NAME`:" is
saved. In a `console` block, every line but `...` must be printed, in order. Examples that install, build or
start a scheduler are listed as skipped. Needs the packages of tests/python/requirements.txt.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"(?:[Ss]ave this as `(\S+)`:\s*)?^```([\w,]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SKIPPED = re.compile(r"^(\w+=\S+ )?(cargo|pip|dask|pytest|scripts/\S+) ", re.MULTILINE)
# Exit code 1 is a finding, which many examples are meant to show.
SHELL_START = "trap '[ $? -le 1 ] || exit 2' ERR\n"


def example_faults(language: str, text: str, folder: str, env: dict[str, str]) -> Iterator[str]:
    lines, expected = text.splitlines(), []
    if language == "console":
        text = "\n".join(line[2:] for line in lines if line.startswith("$ "))
        expected = [line.rstrip() for line in lines if not line.startswith("$ ") and line.strip() != "..."]
    command = [sys.executable, "-c", text] if language == "python" else ["bash", "-c", SHELL_START + text]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, cwd=folder, env=env, encoding="utf-8", check=False, **pipes)
    if done.returncode > 1 or "Traceback" in done.stdout or re.search("^cmp: | differ: ", done.stdout, re.M):
        yield f"`{lines[0]}` failed:\n{done.stdout[-2000:]}"
    printed = (line.rstrip() for line in done.stdout.splitlines())
    if missing := next((line for line in expected if line and line not in printed), None):
        yield f"`{lines[0]}` did not print `{missing}`:\n{done.stdout[-2000:]}"


def run_faults(page: Path, env: dict[str, str]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("examples", "fixtures", "tests"):
            Path(folder, name).symlink_to(ROOT / name)
        for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if name:
                Path(folder, name).write_text(text, encoding="utf-8")
            elif language == "sh" and SKIPPED.search(text):
                print(f"{page}: skipped `{text.splitlines()[0]}`")
            elif text.startswith("$ shed ") and not shutil.which("shed", path=env["PATH"]):
                print(f"{page}: skipped `shed`, which scripts/check-own-game.sh builds")
            elif language in ("sh", "console", "python"):
                yield from example_faults(language, text, folder, env)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path) -> Iterator[str]:
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {name}#{anchor} leads nowhere"


def main(binary: str, *names: str) -> int:
    program = Path(binary).resolve()
    path = os.pathsep.join([str(program.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT / "python"), "KIBITZER_BINARY": str(program)}
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    faults = [f"{page}: {fault}" for page in pages for fault in link_faults(page)]
    faults += [
        f"{page}: {fault}" for page in list(map(Path, names)) or pages for fault in run_faults(page, env)
    ]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
