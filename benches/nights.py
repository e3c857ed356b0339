"""A server's night of Dou Dizhu for the example maps: a line for each action, with the tables interleaved.

Usage: python3 benches/nights.py GAMES STEM, which writes STEM.jsonl, STEM.csv and STEM.log.
"""

import csv
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Event = dict[str, Any]

MAPS = Path(__file__).resolve().parents[1] / "examples/maps"
OPEN_TABLES = 10_000
SEATS = ["P1", "P2", "P3"]
CARDS = [suit + rank for rank in "3456789TJQKA2" for suit in "DCHS"] + ["B", "R"]
NUMBERS = {card: number for number, card in enumerate(CARDS)}
COLUMNS = ["ts", "table", "round", "op", "seat", "score", "cards", "hands", "bottom", "uids", "base", "gold"]


def numbers(cards: list[str]) -> list[int]:
    return [NUMBERS[card] for card in cards]


def actions(record: Event, rng: random.Random) -> Iterator[Event]:
    for event in record["events"]:
        seat = SEATS.index(event.get("seat") or event.get("first") or "P1")
        match event["type"]:
            case "deal":
                hands = [numbers(event["hands"][name]) for name in SEATS]
                uids = [f"u{uid}" for uid in rng.sample(range(100_000), 3)]
                deal = {"hands": hands, "bottom": numbers(event["kitty"])}
                yield {
                    "op": "start",
                    "seat": seat,
                    **deal,
                    "uids": uids,
                    "base": record["rules"].get("base", 1),
                }
            case "bid":
                yield {"op": "bid", "seat": seat, "score": event["bid"]}
            case "lead" | "play" | "pass":
                yield {"op": "out", "seat": seat, "cards": numbers(event.get("cards", []))}
            case "end":
                yield {"op": "settle", "gold": [event["scores"][name] for name in SEATS]}


def night(log: Path, tables: int, seed: int) -> Iterator[Event]:
    """The games of a log under the standard rules. A table takes the next game as soon as it is free."""
    rng = random.Random(seed)
    games = (actions(json.loads(line), rng) for line in log.read_text().splitlines())
    busy = [(table, 1, game) for table, game in zip(range(1, tables + 1), games, strict=False)]
    clock = 1_798_761_600_000
    while busy:
        place = rng.randrange(len(busy))
        table, number, game = busy[place]
        if action := next(game, None):
            clock += rng.randrange(1 + 8000 // tables) + 1
            yield {"ts": clock, "table": table, "round": number, **action}
        elif following := next(games, None):
            busy[place] = (table, number + 1, following)
        else:
            busy[place] = busy[-1]
            busy.pop()


def plain(value: Any) -> str:
    if isinstance(value, list):
        return ("|" if value and isinstance(value[0], list) else " ").join(map(plain, value))
    return str(value)


def sentence(event: Event) -> str:
    start = f"{event['ts']} [table {event['table']} round {event['round']}]"
    words = {name: plain(value) for name, value in event.items()}
    wording = {
        "start": "deal {hands}, bottom {bottom}, users {uids}, base {base}, first {seat}",
        "bid": "seat {seat} bids {score}",
        "out": "seat {seat} plays [{cards}]",
        "settle": "gold {gold}",
    }
    return f"{start} {wording[event['op']].format(**words)}"


def write(events: list[Event], stem: Path) -> dict[str, tuple[Path, Path]]:
    """Writes the night in each format, and gives each one's log and map."""
    paths = {
        "json": stem.with_suffix(".jsonl"),
        "csv": stem.with_suffix(".csv"),
        "text": stem.with_suffix(".log"),
    }
    paths["json"].write_text("".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events))
    paths["text"].write_text("".join(sentence(event) + "\n" for event in events))
    with paths["csv"].open("w", newline="") as file:
        table = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        table.writeheader()
        table.writerows({name: plain(value) for name, value in event.items()} for event in events)
    return {name: (path, MAPS / f"server-{name}.toml") for name, path in paths.items()}


if __name__ == "__main__":
    write(list(night(Path(sys.argv[1]), OPEN_TABLES, 1)), Path(sys.argv[2]))
