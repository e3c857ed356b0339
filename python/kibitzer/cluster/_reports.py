"""What the binary prints with `--json-reports`: one JSON object a line, in place of text and messages."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

JSON_REPORTS = "--json-reports"


class Said(NamedTuple):
    """A text or a message. Its words are only passed on; its topic says what it is about."""

    topic: str
    text: str


@dataclass
class Census:
    verdicts: Counter[str] = field(default_factory=Counter)
    # The deals that were checked against their seed.
    seed_checked: int = 0

    def records(self) -> int:
        return sum(self.verdicts.values())

    def readable(self) -> int:
        return self.records() - self.verdicts["unreadable"]

    def add(self, other: "Census") -> None:
        self.verdicts.update(other.verdicts)
        self.seed_checked += other.seed_checked


class Reports:
    """All that one run of the binary printed."""

    def __init__(self, stdout: bytes, stderr: bytes) -> None:
        # Standard error has only what bots write, and the refusal of a flag.
        self.messages = [Said("general", line.decode(errors="replace")) for line in stderr.splitlines()]
        self.texts: list[Said] = []
        # None unless the command read all of its input.
        self.census: Census | None = None
        self.forfeits = 0
        # The sums of a review, by game.
        self.costs: dict[str, Any] = {}
        for report in map(json.loads, stdout.splitlines()):
            if report["type"] == "message":
                self.messages.append(Said(report["topic"], report["text"]))
            elif report["type"] == "text":
                self.texts.append(Said(report["topic"], report["text"]))
            elif report["type"] == "census":
                self.census = Census(Counter(report["verdicts"]), report["seed_checked"])
            elif report["type"] == "forfeits":
                self.forfeits = report["count"]
            elif report["type"] == "costs":
                self.costs = report["costs"]
