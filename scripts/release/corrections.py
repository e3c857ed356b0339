"""The results that differ from the release's on purpose. CHANGELOG.md tells users of each.

A correction takes one thing out of both builds' files, so all else in them is still compared. Its right value
has a test of its own. Run `check-release.sh --store` after a change here, and empty the list at a release.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from cases import Case
from results import Result


@dataclass(frozen=True)
class Correction:
    reason: str
    # Patterns for `SUBJECT CHECK FILE`.
    places: tuple[str, ...]
    # Gives a file without what was corrected.
    rest: Callable[[bytes], bytes]

    def covers(self, case: Case, file: str) -> bool:
        return any(fnmatchcase(f"{case.subject} {case.check} {file}", place) for place in self.places)


CORRECTIONS: list[Correction] = []


def uncorrected(case: Case, parts: Result, left_out: Correction | None = None) -> Result:
    """The files of a case without what the corrections touch. `left_out` is not applied."""
    rest = dict(parts)
    for correction in CORRECTIONS:
        for file, content in rest.items():
            if correction != left_out and content and correction.covers(case, file):
                rest[file] = correction.rest(content)
    return rest
