"""Run the examples of the manual as written, compare what they print, and follow its links.

Usage: scripts/check docs [PAGE...]

Each page runs in an empty folder with the repository's samples. A block after "Save this as `NAME`:" is
saved. In a `console` block, every line but `...` must be printed, in order. `reason_to_skip` names the only
examples that are not run, and each is listed. Needs the packages of tests/python/requirements.txt.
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
BLOCK = re.compile(
    r"(?:[Ss]ave this as `(?P<file>\S+)`:\s*)?(?P<slow><!-- takes minutes -->\s*)?"
    r"^```(?P<language>[\w,]*)\n(?P<text>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
RUN_LANGUAGES = ("sh", "bash", "console", "python")
# An example that needs longer hangs, or should be marked as slow.
MOST_SECONDS = 300
# Exit code 1 is a finding, which many examples are meant to show. 141 is that of a command before `| head`.
SHELL_START = "set -o pipefail; trap 'case $? in 1 | 141) ;; *) exit 2 ;; esac' ERR\n"


def runs_any(text: str, programs: str) -> bool:
    """Whether a line starts with one of these programs, after any prompt and variables."""
    return bool(re.search(rf"^(\$ )?(\w+=\S+ )*({programs})( |$)", text, re.MULTILINE))


def reason_to_skip(block: re.Match[str], env: dict[str, str]) -> str | None:
    if runs_any(block["text"], "cargo|maturin|npm|pip"):
        return "it installs or builds"
    if runs_any(block["text"], "shed") and not shutil.which("shed", path=env["PATH"]):
        return "it needs a build, which `scripts/check own-game` makes"
    if block["slow"] or runs_any(block["text"], "pytest|scripts/check"):
        return "it takes minutes"
    return None


def example_faults(language: str, text: str, folder: str, env: dict[str, str]) -> Iterator[str]:
    lines, expected = text.splitlines(), []
    if language == "console":
        text = "\n".join(line[2:] for line in lines if line.startswith("$ "))
        expected = [line.rstrip() for line in lines if not line.startswith("$ ") and line.strip() != "..."]
    is_python = language == "python"
    command = [sys.executable, "-c", text] if is_python else ["bash", "-c", SHELL_START + text]
    done = subprocess.run(
        ["timeout", str(MOST_SECONDS), *command],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    sound_codes = (0,) if is_python else (0, 1, 141)
    # These exit with 1, as a finding does.
    complains = re.search("Traceback|^cmp: | differ: ", done.stdout, re.MULTILINE)
    if done.returncode not in sound_codes or complains:
        yield f"`{lines[0]}` failed with exit code {done.returncode}:\n{done.stdout[-2000:]}"
    printed = (line.rstrip() for line in done.stdout.splitlines())
    if missing := next((line for line in expected if line and line not in printed), None):
        yield f"`{lines[0]}` did not print `{missing}`:\n{done.stdout[-2000:]}"


def environment(commands: str) -> dict[str, str]:
    """Puts the program under test into the folder `commands`, as `kibitzer` and under its own name."""
    program = Path(os.environ["KIBITZER_BINARY"])
    for name in {"kibitzer", program.name}:
        Path(commands, name).symlink_to(program)
    path = os.pathsep.join([commands, str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PATH": path, "PYTHONPATH": str(ROOT / "python")}


def run_faults(page: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as commands:
        env = environment(commands)
        for name in ("examples", "fixtures", "tests"):
            Path(folder, name).symlink_to(ROOT / name)
        for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
            if block["file"]:
                Path(folder, block["file"]).write_text(block["text"], encoding="utf-8")
            elif block["language"] not in RUN_LANGUAGES:
                continue
            elif reason := reason_to_skip(block, env):
                print(f"  skipped, since {reason}: {block['text'].splitlines()[0]}", flush=True)
            else:
                yield from example_faults(block["language"], block["text"], folder, env)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path) -> Iterator[str]:
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {name}#{anchor} leads nowhere"


def main(names: list[str]) -> int:
    all_pages = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
    faults = []
    for page in list(map(Path, names)) or all_pages:
        print(os.path.relpath(page), flush=True)
        faults += [f"{page}: {fault}" for fault in [*link_faults(page), *run_faults(page)]]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
