#!/usr/bin/env python3
"""Compare Kibitzer's speed with that of other programs, and print a Markdown table.

Needs a release build, `jq` on the path, `pip install . open_spiel==2.0.2 pysimdjson pettingzoo` and
`pip install --no-deps douzero`. The row of `deal` needs Debian's `dealer`, and is skipped without it.

Kibitzer and jq are timed from start to exit, on one thread unless the row says otherwise. OpenSpiel is timed
inside `pyspiel.evaluate_bots`, its C++ loop, with uniform random bots; making the starting states is left
off the clock. `jq empty` parses the log that `verify` and `stats` read, and does nothing with it.
simdjson only parses each line of a log, which is already in memory. stepping.py and dealing.py say how their
rows are timed.

A machine's speed drifts, so the two sides of a row take turns. Each rate is the median of its runs, and the
ratio is the median of the ratios within each pair of runs.
"""

import argparse
import csv
import importlib.metadata
import itertools
import json
import random
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nights
import pyspiel  # type: ignore[import-not-found]
import simdjson
from dealing import dealing_comparisons
from stepping import array_comparisons, stepping_comparisons
from timing import OPENSPIEL_BRIDGE, SEED, Comparison, Sample, Workload, run, table_row, timed

OPENSPIEL_VERSION = "2.0.2"
GAMES = ("bridge", "contract-bridge", "doudizhu", "beast", "zhajinhua")
EXAMPLE_BOT = Path(__file__).parent.parent / "examples/bot.py"
EXPORTS = {
    "stats --per-event": ("stats", "--per-event=-"),
    "convert --to moves": ("convert", "--to=moves", "--output=-"),
    "convert --to events": ("convert", "--to=events", "--output=-"),
}
SEED_FIELDS = ("seed", "index", "dealing")


@dataclass(frozen=True)
class Log:
    path: Path
    records: int


def reading(command: list[str], log: Log) -> Workload:
    """The command is given copies of one log. Kibitzer would read a file that is named twice only once."""

    def work(copies: int) -> Sample:
        with tempfile.TemporaryDirectory() as folder:
            names = [str(shutil.copy(log.path, f"{folder}/{copy}-{log.path.name}")) for copy in range(copies)]
            return Sample(copies * log.records, timed(command + names))

    return work


@dataclass(frozen=True)
class Kibitzer:
    binary: str

    def simulate_command(self, game: str, games: int, *flags: str) -> list[str]:
        return [self.binary, "simulate", game, f"--games={games}", f"--seed={SEED}", *flags]

    def simulating(self, game: str, *flags: str, jobs: int = 1, units_per_game: float = 1) -> Workload:
        def work(thousands: int) -> Sample:
            games = 1000 * thousands
            command = self.simulate_command(game, games, f"--jobs={jobs}", *flags)
            return Sample(games * units_per_game, timed(command))

        return work

    def reading(self, subcommand: str, log: Log, jobs: int = 1) -> Workload:
        return reading([self.binary, subcommand, f"--jobs={jobs}"], log)

    def running(self, *words: str, each: int) -> Workload:
        """The last word is a flag, whose value is the number of units."""

        def work(amount: int) -> Sample:
            return Sample(each * amount, timed([self.binary, *words, str(each * amount)]))

        return work

    def exporting(self, log: Log, *words: str) -> Workload:
        return reading([self.binary, *words, "--jobs=1"], log)

    def write_log(self, game: str, records: int, folder: Path, player: str = "random") -> Log:
        path = folder / f"{game}.{player}.jsonl"
        run(self.simulate_command(game, records, "-p", player, f"--log={path}"))
        return Log(path, records)

    def convert(self, log: Log, form: str) -> Log:
        path = log.path.with_suffix(".pbn" if form == "pbn" else f".{form}.jsonl")
        run([self.binary, "convert", str(log.path), f"--to={form}", f"--output={path}"])
        return Log(path, log.records)

    def turns_per_game(self, game: str) -> float:
        summary = run(self.simulate_command(game, 20_000, "--csv=-")).stdout
        (turns,) = (row for row in csv.DictReader(summary.splitlines()) if row["metric"] == "turns")
        return float(turns["mean"])


def as_a_server_writes(log: Log) -> Log:
    """The same games with spaces, sorted keys, no seed, and ids, names and times that vary."""
    rng = random.Random(SEED)
    path = log.path.with_suffix(".server.jsonl")
    clock = 1_700_000_000.0
    with log.path.open() as ours, path.open("w") as theirs:
        for line in ours:
            record = {key: value for key, value in json.loads(line).items() if key not in SEED_FIELDS}
            record["players"] = {seat: f"user{rng.randrange(100_000)}" for seat in record["players"]}
            record["meta"] = {"id": f"{rng.getrandbits(64):x}", "room": rng.randrange(500)}
            for event in record.get("events", []):
                clock += rng.uniform(0, 5)
                event["time"] = round(clock, 3)
            print(json.dumps(record, sort_keys=True), file=theirs)
    return Log(path, log.records)


def simdjson_parsing(log: Log) -> Workload:
    lines = log.path.read_bytes().splitlines()
    parse = simdjson.Parser().parse

    def work(copies: int) -> Sample:
        started = time.perf_counter()
        for _ in range(copies):
            for line in lines:
                parse(line)
        return Sample(copies * log.records, time.perf_counter() - started)

    return work


def map_comparisons(kibitzer: Kibitzer, games: Log) -> Iterator[Comparison]:
    """Every format is compared with simdjson on the same lines as JSON."""
    events = list(nights.night(games.path, min(nights.OPEN_TABLES, games.records // 2), SEED))
    logs = nights.write(events, games.path.with_name("night"))
    parsing = simdjson_parsing(Log(logs["json"][0], len(events)))

    def verifying(name: str, jobs: int) -> Workload:
        log, map_file = logs[name]
        return reading(
            [kibitzer.binary, "verify", f"--map={map_file}", f"--jobs={jobs}"], Log(log, len(events))
        )

    for name in logs:
        yield Comparison(f"`verify --map`, {name}", "lines", verifying(name, 1), "simdjson", parsing)
    yield Comparison(
        "`verify --map`, json, 2 threads", "lines", verifying("json", 2), "1 thread", verifying("json", 1)
    )


def skip_to_opening_lead(state: Any, rng: random.Random) -> None:
    """Deals at random, and settles on 1NT: without trumps, the play is that of simplified bridge."""
    for card in rng.sample(range(52), 52):
        state.apply_action(card)
    for call in ("1NT", "Pass", "Pass", "Pass"):
        state.apply_action(state.string_to_action(call))


def openspiel(name: str, *, card_play_only: bool = False, count_turns: bool = False) -> Workload:
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, SEED + player) for player in range(game.num_players())]
    rng = random.Random(SEED)

    def work(tens: int) -> Sample:
        units, seconds = 0, 0.0
        for _ in range(10 * tens):
            state, chance_seed = game.new_initial_state(), rng.getrandbits(31)
            if card_play_only:
                skip_to_opening_lead(state, rng)
            started = time.perf_counter()
            pyspiel.evaluate_bots(state, bots, chance_seed)
            seconds += time.perf_counter() - started
            # Chance has a negative player number, and its outcomes are not turns.
            units += sum(step.player >= 0 for step in state.full_history()) if count_turns else 1
        return Sample(units, seconds)

    return work


def comparisons(kibitzer: Kibitzer, folder: Path, records: int) -> Iterator[Comparison]:
    card_play = openspiel(OPENSPIEL_BRIDGE, card_play_only=True)
    bridge = kibitzer.simulating("bridge")
    yield Comparison("`simulate bridge`", "games", bridge, "OpenSpiel `bridge`, card play only", card_play)
    yield Comparison(
        "`simulate contract-bridge`",
        "games",
        kibitzer.simulating("contract-bridge"),
        "OpenSpiel `bridge`, no double dummy",
        openspiel(OPENSPIEL_BRIDGE),
    )
    yield Comparison(
        "`simulate doudizhu --rules openspiel`",
        "games",
        kibitzer.simulating("doudizhu", "--rules=openspiel"),
        "OpenSpiel `dou_dizhu`",
        openspiel("dou_dizhu"),
    )
    # OpenSpiel has no Beast chess. Banqi is its nearest relative, with longer games on a larger board.
    yield Comparison(
        "`simulate beast`",
        "turns",
        kibitzer.simulating("beast", units_per_game=kibitzer.turns_per_game("beast")),
        "OpenSpiel `banqi`",
        openspiel("banqi", count_turns=True),
    )
    yield Comparison(
        "`simulate zhajinhua`",
        "games",
        kibitzer.simulating("zhajinhua"),
        "`simulate contract-bridge`",
        kibitzer.simulating("contract-bridge"),
    )
    yield Comparison(
        "`simulate bridge --log -`",
        "games",
        kibitzer.simulating("bridge", "--log=-"),
        "OpenSpiel `bridge`, card play only, no log",
        card_play,
    )

    logs = {game: kibitzer.write_log(game, records, folder) for game in GAMES}
    for subcommand, game in [*(("verify", game) for game in GAMES), ("stats", "bridge")]:
        jq = reading(["jq", "empty"], logs[game])
        ours = kibitzer.reading(subcommand, logs[game])
        yield Comparison(f"`{subcommand}`, {game}", "records", ours, "`jq empty`", jq)

    for game, (name, words) in itertools.product(GAMES, EXPORTS.items()):
        exporting, verifying = kibitzer.exporting(logs[game], *words), kibitzer.reading("verify", logs[game])
        yield Comparison(f"`{name}`, {game}", "records", exporting, "`verify`", verifying)

    for game in ("bridge", "doudizhu"):
        for form, log in [("events", logs[game]), ("moves", kibitzer.convert(logs[game], "moves"))]:
            theirs = as_a_server_writes(log)
            task = f"`verify`, {game}, a server's {form}"
            yield Comparison(
                task, "records", kibitzer.reading("verify", theirs), "simdjson", simdjson_parsing(theirs)
            )

    yield Comparison(
        "`simulate bridge`, 2 threads", "games", kibitzer.simulating("bridge", jobs=2), "1 thread", bridge
    )
    one, two = (kibitzer.reading("verify", logs["bridge"], jobs) for jobs in (1, 2))
    yield Comparison("`verify`, bridge, 2 threads", "records", two, "1 thread", one)

    greedy_log = kibitzer.write_log("doudizhu", records, folder, player="greedy")
    yield from map_comparisons(kibitzer, greedy_log)
    yield Comparison(
        "`convert --to decisions`, doudizhu",
        "games",
        reading([kibitzer.binary, "convert", "--to=decisions", "--output=-", "--jobs=1"], greedy_log),
        "`simulate -p greedy`, which played them",
        kibitzer.simulating("doudizhu", "-p", "greedy"),
    )
    yield Comparison(
        "`deal` to the screen, contract-bridge",
        "deals",
        kibitzer.running("deal", "contract-bridge", "--jobs=1", f"--seed={SEED}", "-n", each=1000),
        "`deal -o -`",
        kibitzer.running("deal", "contract-bridge", "--jobs=1", f"--seed={SEED}", "-o-", "-n", each=1000),
    )
    bot = "exec:" + shlex.join([sys.executable, str(EXAMPLE_BOT)])
    match = ("match", "doudizhu", "--jobs=1", f"--seed={SEED}")
    yield Comparison(
        "`match` of `examples/bot.py`, doudizhu",
        "deals",
        kibitzer.running(*match, bot, "random", "-n", each=10),
        "`match` of `greedy`",
        kibitzer.running(*match, "greedy", "random", "-n", each=100),
    )
    yield from array_comparisons(greedy_log.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", help="the program, such as target/release/kibitzer")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="runs of each side (default: 3)")
    parser.add_argument("--quick", action="store_true", help="a smoke test, too short to measure anything")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="only the tasks whose names have this text, such as Env"
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    for program in (options.binary, "jq"):
        if not shutil.which(program):
            parser.error(f"cannot run {program}")
    if (version := importlib.metadata.version("open_spiel")) != OPENSPIEL_VERSION:
        print(f"warning: this is OpenSpiel {version}, not {OPENSPIEL_VERSION}", file=sys.stderr)

    seconds, records = (0.01, 200) if options.quick else (0.5, 10_000)
    print("| task | unit | Kibitzer, per second | baseline | baseline, per second | ratio |")
    print("|---|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for comparison in itertools.chain(
            comparisons(Kibitzer(options.binary), Path(folder), records),
            dealing_comparisons(options.binary, Path(folder)),
            stepping_comparisons(),
        ):
            if options.only in comparison.task:
                print(table_row(comparison, options.runs, seconds), flush=True)


if __name__ == "__main__":
    main()
