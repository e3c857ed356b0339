"""What is run with both builds. Games, presets and players are named, since later releases have more.

A case runs in an empty folder that has links to `fixtures`, `written`, `shared` and `bot.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PRESETS = {
    "bridge": ["standard"],
    "contract-bridge": ["standard"],
    "doudizhu": ["standard", "rlcard", "douzero", "openspiel", "botzone", "app"],
    "beast": ["standard", "plain"],
    "zhajinhua": ["standard"],
}
# Each release whose stored files must open, with its games. Results are compared with the last.
GAMES_BY_RELEASE = {
    "0.1.0": ["bridge", "contract-bridge", "doudizhu", "beast"],
    "0.1.1": list(PRESETS),
}
LATEST = list(GAMES_BY_RELEASE)[-1]
SWITCHES = {
    "doudizhu": ["bidding=once", "bidding=grab", "spring=false", "doubling=double", "base=50"],
    "beast": ["blind_attack=false", "leopard_slides=false", "sacrifice=true", "quiet_limit=5"],
    "zhajinhua": [
        "seats=2",
        "seats=6",
        "max_stake=9",
        "rounds=3",
        "compare_from=1",
        "a23=second",
        "special_235=false",
    ],
}
CONFORMANCE = ["bridge", "contract-bridge", "doudizhu", "doudizhu-house", "beast", "zhajinhua", "forms"]
RECORD_SUFFIXES = {".jsonl", ".pbn", ".lin", ".txt", ".html"}
HANDS = ["5566772222", "33344455566678TJBR", "3333444455667789", "3456789TJQKA2BR"]
LOG_NAMES = ["games.jsonl", "games.jsonl.gz", "games.jsonl.zst"]

DEAL_REQUESTS = {
    "bridge": ["", "--where pattern_N=5-4-2-2 --hand 'E=S13 H1'"],
    "contract-bridge": [
        "--where spades_S=6 --where hcp_S=5..10",
        "--hand W=QJ84.K7532.86.J4 --where balanced_S=1 --where vulnerable=NS",
    ],
    "doudizhu": ["--where 'bombs_P2>0 or rocket_P3=1'", "--hand P1=BR333 --hand P2=3 --hand kitty=2"],
    "beast": [""],
    "zhajinhua": ["--where kind_P1=flush --where first=P2", "--hand 'P1=SA HA'"],
}
CONDITIONS = {
    "bridge": ["score_N>=4", "pattern_E=4-4-3-2", "player=greedy"],
    "contract-bridge": [
        "hcp_S=15..17",
        "level>5",
        "made=yes",
        "vulnerable!=Neither",
        "spades_S>=5 or hearts_S>=5",
    ],
    "doudizhu": ["winner=peasants", "bombs>0", "rocket_P1=1", "turns!=30..50", "landlord="],
    "beast": ["colour_P1=red", "winner==P2"],
    "zhajinhua": ["kind_P1=pair", "winning_hand!=high_card", "pot<20"],
}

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
    # The release that writes its files.
    release: str = LATEST

    @property
    def name(self) -> str:
        return f"{self.game}/{self.preset}/{self.player}"

    @property
    def folder(self) -> str:
        """Where the files are that the release wrote of this run."""
        return f"written/{self.release}/" + self.name.replace(":", "-")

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
STORED_RUNS = [
    Run(game, "standard", "search:2@1", 3, release)
    for release, games in GAMES_BY_RELEASE.items()
    for game in games
]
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


def dealing() -> Iterator[Case]:
    for game, requests in DEAL_REQUESTS.items():
        for place, request in enumerate(requests):
            deal = f"deal {game} -n 5 --seed 20 --start 3 {request}"
            commands = [
                f"{deal} -o deals.jsonl",
                f"simulate {game} --deals deals.jsonl --seed 20 --log games.jsonl",
            ]
            if game == "contract-bridge":
                commands.append(f"{deal} -o deals.pbn")
            yield Case(f"{game}/{place}", "deal", commands)
    yield Case("contract-bridge", "deal-solved", ["deal contract-bridge --seed 20 --solve -o deals.pbn"])


def selecting() -> Iterator[Case]:
    for game, conditions in CONDITIONS.items():
        commands = [f"simulate {game} -n 200 --seed 21 -p greedy@1 -p random --log games.jsonl"]
        for place, condition in enumerate(conditions):
            commands.append(f"stats games.jsonl --where '{condition}' --per-game {place}.csv")
        yield Case(game, "where", commands)


def solving() -> Iterator[Case]:
    typed = "solve --deal 'N:K73.Q84.AJ52.T96 QJ84.K7532.86.J4 AT2.AJ6.KQ4.K853 -' --vulnerable NS"
    yield Case("typed-deal", "solve", [f"{typed} --csv tricks.csv"])
    yield Case("fixtures/match.lin", "solve", ["solve fixtures/match.lin --csv tricks.csv -o solved.pbn"])
    deal = "deal contract-bridge -n 3 --seed 22 --hand W=QJ84.K7532.86.J4 --where 'hcp_NS>24' -o deals.jsonl"
    contracts = "solve deals.jsonl --contract 3NT-S --contract 4SX-N --csv contracts.csv"
    yield Case(
        "contracts", "solve", [deal, contracts, "solve deals.jsonl --contract 3NT-S --leads --csv leads.csv"]
    )
    endgame = "solve --game doudizhu --hand 3345A2 --hand 66TJK --turn P2 --csv values.csv"
    yield Case("typed-endgame", "solve", [endgame])
    yield Case(
        "fixtures/legal/bridge.jsonl", "solve", ["solve fixtures/legal/bridge.jsonl --at 42 --csv values.csv"]
    )


def judging() -> Iterator[Case]:
    for game in PRESETS:
        simulate = f"simulate {game} -n 2 --seed 23 -p greedy@1 --log games.jsonl"
        by_search = "review games.jsonl --judge search --effort 100 --csv search.csv"
        by_solver = "review games.jsonl --record 0 --judge solver --csv solver.csv"
        yield Case(game, "review", [simulate, by_search, by_solver])
        decisions = "convert games.jsonl --to decisions"
        forms = [f"{decisions} -o all.jsonl", f"{decisions} --skip-forced -o choices.jsonl"]
        yield Case(game, "decisions", [simulate, *forms])
    yield Case("fixtures/boards.pbn", "review", ["review fixtures/boards.pbn --csv costs.csv"])


def ranking() -> Iterator[Case]:
    for game in PRESETS:
        league = f"match {game} random greedy@1 search:2@1 -n 4 --seed 24 {MATCH_OUTPUTS}"
        yield Case(game, "round-robin", [league, "rank games.jsonl --csv rank.csv"])


def reading(path: str) -> Iterator[Case]:
    by = [
        f"stats {path} --by {group} --csv {group}.csv --tally {group}.json" for group in ("lineup", "player")
    ]
    tables = [
        f"stats {path} --game {game} --deal-columns --per-game {game}-games.csv --per-event {game}-events.csv"
        for game in PRESETS
    ]
    yield Case(path, "verify", [f"verify {path} --csv verdicts.csv"])
    yield Case(path, "stats", [f"stats {path} {TOTALS}", *by])
    yield Case(path, "tables", tables)
    yield Case(path, "events", [f"convert {path} --to events -o events.jsonl"])
    yield Case(path, "moves", [f"convert {path} --to moves -o moves.jsonl"])
    yield Case(path, "pbn", [f"convert {path} --to pbn --game contract-bridge -o boards.pbn"])
    yield Case(
        path, "audit", [f"audit {path} --csv audit.csv", f"audit {path} --by player --csv players.csv"]
    )
    yield Case(path, "rank", [f"rank {path} --csv rank.csv"])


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
    yield from dealing()
    yield from selecting()
    yield from solving()
    yield from judging()
    yield from ranking()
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
