"""The results that differ from the release's on purpose. CHANGELOG.md tells users of each.

A correction takes one thing out of both builds' files, so all else in them is still compared. Its right value
has a test of its own. Run `scripts/check release --store` after a change here, and empty the list at
a release.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from cases import Case
from results import Result, sealed
from tables import rows_of, table_of


@dataclass(frozen=True)
class Correction:
    reason: str
    # Patterns for `SUBJECT CHECK FILE`.
    places: tuple[str, ...]
    # Gives a file without what was corrected.
    rest: Callable[[bytes], bytes]

    def covers(self, case: Case, file: str) -> bool:
        return any(fnmatchcase(f"{case.subject} {case.check} {file}", place) for place in self.places)


def without_columns(*names: str) -> Callable[[bytes], bytes]:
    def rest(table: bytes) -> bytes:
        rows = rows_of(table)
        kept = [place for place, name in enumerate(rows[0]) if name not in names]
        return table_of([[row[place] for place in kept] for row in rows])

    return rest


def without_sketches(tally: bytes) -> bytes:
    fields = json.loads(tally)
    del fields["checksum"]
    for group in fields["groups"]:
        group.pop("deals", None)
    return sealed(fields)


def without_intervals_of_no_width(table: bytes) -> bytes:
    header, *rows = rows_of(table)
    kept = [header]
    for cells in rows:
        row = dict(zip(header, cells, strict=True))
        if float(row["win_rate"]) in (0, 1):
            row["win_low"] = row["win_high"] = ""
        if row["points_low"] == row["points_high"]:
            row["points_low"] = row["points_high"] = ""
        kept.append(list(row.values()))
    return table_of(kept)


def without_numbers_of_namesakes(log: bytes) -> bytes:
    return re.sub(rb'"listener \(\d\)"', b'"listener"', log)


def without_tests_of_players(table: bytes) -> bytes:
    header, *rows = rows_of(table)
    detail = header.index("detail")
    return table_of([header, *(row for row in rows if "a fair dealer gives" not in row[detail])])


def without_ratings_or_order(table: bytes) -> bytes:
    header, *rows = rows_of(without_columns("rating", "rating_low", "rating_high")(table))
    return table_of([header, *sorted(rows)])


def without_board_numbers_or_empty_auctions(pbn: bytes) -> bytes:
    return re.sub(rb'\[Board "[^"]*"\]\r\n|\[Auction "."\]\r\n\+\r\n', b"", pbn)


def without_first_exit_code(codes: bytes) -> bytes:
    return codes.partition(b" ")[2]


def without_test_of_sorted_decks(table: bytes) -> bytes:
    return table_of([row for row in rows_of(table) if row[1] != "unshuffled"])


def without_rows_or_sides(table: bytes) -> bytes:
    """A ranking of nobody has no columns for the sides."""
    header = table_of(rows_of(table)[:1])
    return without_columns("games_NS", "win_rate_NS", "games_EW", "win_rate_EW")(header)


def with_findings_as_fine(codes: bytes) -> bytes:
    return codes.replace(b"1", b"0")


# The files of KIBITZER_SHARED whose deals recur, and those of matches in two rooms.
RECURRING = ["conformance/*", "records/*.lin", "faults/*.lin"]
TWO_ROOMS = ["camrose-robots.pbn", "realbridge-2021.pbn", "usbf-vugraph.lin", "youth-teams-1998.pbn"]
RECURRING += [f"records/{name}" for name in TWO_ROOMS]

CORRECTIONS = [
    Correction(
        "a tally has a sketch of its deals", ("* stats *.json", "* deals tally.json"), without_sketches
    ),
    Correction(
        "the intervals of a summary allow for deals that recur",
        ("fixtures/match.lin stats summary.csv", *(f"shared/{files} stats *.csv" for files in RECURRING)),
        without_columns("ci_low", "ci_high"),
    ),
    Correction(
        "a match whose deals all end alike is not certain", ("* * match.csv",), without_intervals_of_no_width
    ),
    Correction("two bots never share a name", ("* forfeit games.jsonl",), without_numbers_of_namesakes),
    Correction(
        "of equally good cards, the bridge solver names the lowest",
        ("*bridge review solver.csv", "*.pbn review costs.csv"),
        without_columns("best"),
    ),
    Correction("a typed deal is board 1", ("typed-deal solve tricks.csv",), without_columns("board")),
    Correction(
        "a board that is played in two rooms is rated by its IMPs",
        ("contract-bridge round-robin rank.csv", "fixtures/match.lin rank rank.csv"),
        without_columns("rating", "rating_low", "rating_high"),
    ),
    Correction(
        "so is a board of a real match, which changes the order of its players",
        tuple(f"shared/records/{name} rank rank.csv" for name in TWO_ROOMS),
        without_ratings_or_order,
    ),
    Correction(
        "a written board has a number, and no auction without calls",
        ("shared/* pbn boards.pbn",),
        without_board_numbers_or_empty_auctions,
    ),
    Correction(
        "every audit lists the players who fail",
        ("fixtures/unfair/favoured-player.jsonl audit audit.csv",),
        without_tests_of_players,
    ),
    Correction(
        "a player who fails an audit makes it exit with 1",
        ("fixtures/unfair/favoured-player.jsonl audit exit-codes",),
        without_first_exit_code,
    ),
    Correction(
        "a sorted deck fails an audit",
        ("shared/faults/jokers-x-d.jsonl audit *.csv",),
        without_test_of_sorted_decks,
    ),
    Correction(
        "that audit exits with 1", ("shared/faults/jokers-x-d.jsonl audit exit-codes",), with_findings_as_fine
    ),
    Correction(
        "the rows of a ScoreTable are rated, and so are sides with one name, where nobody was",
        ("shared/records/club-pairs.pbn rank rank.csv", "shared/faults/cp1252.pbn rank rank.csv"),
        without_rows_or_sides,
    ),
]


def uncorrected(case: Case, parts: Result, left_out: Correction | None = None) -> Result:
    """The files of a case without what the corrections touch. `left_out` is not applied."""
    rest = dict(parts)
    for correction in CORRECTIONS:
        for file, content in rest.items():
            if correction != left_out and content and correction.covers(case, file):
                rest[file] = correction.rest(content)
    return rest
