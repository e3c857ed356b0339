"""What is run with both builds. Games, presets and players are named, since later releases have more.

A case runs in an empty folder that has links to `fixtures`, `written`, `shared` and `bot.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PRESETS = {
    "bridge": ["standard"],
    "contract-bridge": ["standard"],
    "doudizhu": ["standard", "rlcard", "douzero", "openspiel", "botzone"],
    "beast": ["standard", "plain"],
}
SWITCHES = {
    "doudizhu": ["bidding=once", "spring=false"],
    "beast": ["blind_attack=false", "leopard_slides=false", "sacrifice=true", "quiet_limit=5"],
}
CONFORMANCE = ["bridge", "contract-bridge", "doudizhu", "beast", "forms"]
RECORD_SUFFIXES = {".jsonl", ".pbn", ".lin", ".txt", ".html"}
HANDS = ["5566772222", "33344455566678TJBR", "3333444455667789", "3456789TJQKA2BR"]
LOG_NAMES = ["games.jsonl", "games.jsonl.gz", "games.jsonl.zst"]

BOT = "'exec:python3 bot.py'"
TOTALS = "--csv summary.csv --tally tally.json"
MATCH_OUTPUTS = "--log games.jsonl --csv match.csv --per-deal deals.csv"


@dataclass
class Case:
    subject: str
    check: str
    commands: list[str]
    # Files to start with: each one's name, and the file that it is a copy of.
    copies: dict[str, str] = field(default_factory=dict)


@dataclass
class Run:
    """Games that are played from a seed."""

    game: str
    preset: str
    player: str
    games: int

    @property
    def name(self) -> str:
        return f"{self.game}/{self.preset}/{self.player}"

    @property
    def folder(self) -> str:
        """Where the files are that the release wrote of this run."""
        return "written/" + self.name.replace(":", "-")

    @property
    def command(self) -> str:
        return f"simulate {self.game} --rules {self.preset} -p {self.player}"


def every_preset() -> list[tuple[str, str]]:
    return [(game, preset) for game, presets in PRESETS.items() for preset in presets]


def runs_with(games_by_player: dict[str, int]) -> list[Run]:
    return [
        Run(game, preset, player, games)
        for game, preset in every_preset()
        for player, games in games_by_player.items()
    ]


# The runs whose files are stored. A batch of `search` is one game, so even these short logs have several
# compressed members.
STORED_RUNS = [Run(game, "standard", "search:2@1", 3) for game in PRESETS]
LONG_RUNS = runs_with({"random": 2000, "greedy@1": 300, "search@1": 2})


def playing(run: Run, size: str) -> Iterator[Case]:
    simulate = f"{run.command} -n {run.games} --seed 11 --start 5"
    yield Case(run.name, f"simulate-{size}", [f"{simulate} --log games.jsonl {TOTALS}"])
    deals = run.games // 10 + 1
    match = f"match {run.game} {run.player} greedy@1 --rules {run.preset} -n {deals} --seed 12"
    yield Case(run.name, f"match-{size}", [f"{match} {MATCH_OUTPUTS}"])


def playing_otherwise() -> Iterator[Case]:
    for game, preset in every_preset():
        subject = f"{game}/{preset}"
        flags = f"--rules {preset} --seed 13"
        # With no log, `random` takes a quicker path.
        yield Case(subject, "unlogged", [f"simulate {game} {flags} -n 5000 {TOTALS}"])
        with_bot = f"simulate {game} {flags} -n 2 --jobs 1 --log games.jsonl {TOTALS}"
        yield Case(subject, "bot", [f"{with_bot} -p {BOT}"])
        yield Case(subject, "forfeit", [f"{with_bot} -p {BOT} -p 'exec:python3 bot.py cheat'"])
        yield Case(subject, "bot-match", [f"match {game} {BOT} random {flags} -n 1 --jobs 1 {MATCH_OUTPUTS}"])
    for game in PRESETS:
        yield Case(game, "search", [f"simulate {game} -p search@1 -p random --seed 14 --log games.jsonl"])
        yield Case(game, "sprt", [f"match {game} greedy@1 random --seed 15 --sprt 0.5,0.6 --csv match.csv"])
    for game, switches in SWITCHES.items():
        for switch in switches:
            simulate = f"simulate {game} --rule {switch} -n 100 --seed 16 -p greedy@1 -p random"
            yield Case(f"{game}/{switch}", "simulate", [f"{simulate} --log games.jsonl {TOTALS}"])


def merging() -> Iterator[Case]:
    for game, preset in every_preset():
        shard = f"simulate {game} --rules {preset} --seed 17 -n 50"
        shards = [f"{shard} --start {start} --tally {start}.json" for start in (0, 50, 120)]
        merges = [
            f"merge 50.json 0.json {TOTALS}",
            "merge 0.json 120.json --csv refused.csv",
            "merge 0.json 120.json --allow-gaps --tally gaps.json",
        ]
        yield Case(f"{game}/{preset}", "merge", shards + merges)
    yield Case("fixtures/tallies", "merge", [f"merge fixtures/tallies {TOTALS}"])


def hands() -> Iterator[Case]:
    flags = ["--plays", "--plays --codes", "--beat 334455", "--beat 3334", "--beat 34"]
    for preset in PRESETS["doudizhu"]:
        commands = [f"hand {hand} --rules {preset} {flag}" for hand in HANDS for flag in flags]
        yield Case(f"doudizhu/{preset}", "hand", commands)


def reading(path: str) -> Iterator[Case]:
    by = [
        f"stats {path} --by {group} --csv {group}.csv --tally {group}.json" for group in ("lineup", "player")
    ]
    tables = [
        f"stats {path} --game {game} --per-game {game}-games.csv --per-event {game}-events.csv"
        for game in PRESETS
    ]
    yield Case(path, "verify", [f"verify {path} --csv verdicts.csv"])
    yield Case(path, "stats", [f"stats {path} {TOTALS}", *by])
    yield Case(path, "tables", tables)
    yield Case(path, "events", [f"convert {path} --to events -o events.jsonl"])
    yield Case(path, "moves", [f"convert {path} --to moves -o moves.jsonl"])
    yield Case(path, "pbn", [f"convert {path} --to pbn --game contract-bridge -o boards.pbn"])
    yield Case(path, "audit", [f"audit {path} --csv audit.csv"])


def writing(run: Run) -> list[str]:
    """The commands with which the release writes the files that `opening` opens."""
    simulate = f"{run.command} -n {run.games} --seed 18"
    return [f"{simulate} --log {name} --tally tally.json" for name in LOG_NAMES]


def opening(run: Run) -> Iterator[Case]:
    tally = f"{run.folder}/tally.json"
    later_games = f"{run.command} -n 1 --seed 18 --start {run.games} --tally later.json"
    yield from reading(f"{run.folder}/games.jsonl")
    yield Case(tally, "merge", [later_games, f"merge {tally} later.json {TOTALS}"])
    # The seed is left out, so a run that does not read the partial file plays other games.
    resume = f"{run.command} -n {run.games + 1} --resume {TOTALS}"
    yield Case(tally, "resume", [resume], {"tally.json.partial": tally})
    for name in LOG_NAMES:
        log = f"{run.folder}/{name}"
        yield Case(log, "unpack", [f"convert {log} --to events -o events.jsonl"])
        commands = [f"{resume} --log {name}", f"convert {name} --to events -o events.jsonl"]
        yield Case(log, "resume", commands, {f"{name}.partial": f"{log}.cut"})


def record_files(inputs: Path, folder: str) -> list[str]:
    files = [path for path in (inputs / folder).iterdir() if path.suffix in RECORD_SUFFIXES]
    return sorted(f"{folder}/{path.name}" for path in files)


def stored_cases(inputs: Path) -> Iterator[Case]:
    """The cases of the quick form."""
    for run in runs_with({"random": 100, "greedy@1": 30, "search:20@1": 2}):
        yield from playing(run, "short")
    yield from playing_otherwise()
    yield from merging()
    yield from hands()
    for run in STORED_RUNS:
        yield from opening(run)
    for folder in ("fixtures", "fixtures/legal", "fixtures/unfair"):
        for path in record_files(inputs, folder):
            yield from reading(path)
    yield from reading("fixtures/illegal")
    for game in PRESETS:
        path = f"fixtures/legal/{game}.jsonl"
        yield Case(path, "deals", [f"simulate {game} --deals {path} --seed 19 --log games.jsonl {TOTALS}"])


def long_cases() -> Iterator[Case]:
    for run in LONG_RUNS:
        yield from playing(run, "long")
        yield from opening(run)


def shared_cases(inputs: Path) -> Iterator[Case]:
    paths = [f"shared/conformance/{name}.jsonl" for name in CONFORMANCE]
    paths += record_files(inputs, "shared/records")
    paths += record_files(inputs, "shared/faults")
    for path in paths:
        yield from reading(path)
