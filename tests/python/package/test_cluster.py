"""`python -m kibitzer.cluster` gives what the plain command gives."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support import ROOT
from support.clusters import CLUSTER, Dask, cluster, outcome, start

pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """The flags for a cluster that outlives a test. Its worker runs in another folder."""
    with closing(Dask(tmp_path_factory.mktemp("dask"))) as dask:
        dask.add_worker()
        yield ["--scheduler", dask.address]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures", tmp_path / "in")
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path)


def take_outputs():
    outputs = {}
    for path in Path("out").iterdir():
        outputs[path.name] = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        path.unlink()
    return outputs


@pytest.fixture
def both(binary, shared):
    """A function that gives the exit code, text, messages and files of the plain command and of ours."""

    def run(line, *more):
        command, *arguments = line.split()
        plain = (*outcome(start([binary], command, *arguments, *more)), take_outputs())
        return plain, (*cluster(command, *shared, *arguments, *more), take_outputs())

    return run


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("simulate beast -n 3e2 --seed 2 --start 7 --rule sacrifice=true --tally out/t --csv out/c.gz", 0),
        ("simulate -n100 doudizhu --seed=2 --rules douzero -p greedy -p random --log - --csv out/c", 0),
        ("simulate contract-bridge -n 50 --seed 2 --log out/log.gz --tally -", 0),
        ("simulate bridge --seed 2 --log out/log", 0),
        ("simulate bridge -n 9 --seed 2 --start 18446744073709551608", 2),
        ("simulate beast -n 99 --seed 2 --rule nonsense=1 --log out/log", 2),
        ("simulate beast -n 99 --seed 2 --log /dev/full", 2),
        ("verify in/legal", 0),
        ("verify in/legal --encoding gbk --csv out/rows.zst", 0),
        ("verify in/illegal/ in/boards.pbn --explain 3 --csv out/rows.gz --meta board", 1),
        ("verify in/match.lin absent.jsonl out --csv - -- in/illegal in/match.lin", 2),
        ("verify absent.jsonl --csv out/rows", 2),
        ("stats in/legal in/match.lin --by lineup --csv out/c --tally out/t", 0),
        ("stats in/legal in/match.lin --where level>1 --per-game - --per-event out/e --meta board", 0),
        ("stats in/legal in/match.lin --where hcp_S=8..17 --per-game - --deal-columns --meta board", 0),
        ("stats in/legal --where turns<0 --per-game out/g", 0),
        ("stats in/legal absent.jsonl --by player --csv -", 2),
        ("stats in/legal --where nonsense=1", 2),
        ("stats in/legal/bridge.jsonl in/legal/contract-bridge.jsonl --per-event out/e", 2),
        ("stats in/legal in/illegal/truncated.jsonl in/illegal/out_of_turn.jsonl --meta board", 1),
        ("stats in/legal --where level>7 --per-game out/g --per-event out/e", 0),
        ("stats in/legal/bridge.jsonl in/legal/beast.jsonl --where turns<0 --per-game -", 0),
        ("review in/legal --effort 100 --worst 4 --csv out/rows.gz", 0),
        ("review in/match.lin in/boards.pbn in/illegal --effort 100 --meta board --csv -", 1),
        ("review in/legal --game doudizhu --judge solver --nodes 999 --seat P1 --seat P3 --csv out/rows", 0),
        ("review in/legal in/match.lin --player random --where level>1 --encoding gbk --csv out/rows", 0),
        ("review in/illegal/must_follow_suit.jsonl absent.jsonl", 2),
        ("review in/legal --where turns<0 --csv out/rows", 0),
        ("review in/legal/zhajinhua.jsonl --judge solver --csv out/rows", 2),
        ("review absent.jsonl --csv out/rows", 2),
        ("audit in/legal/zhajinhua.jsonl absent.jsonl --play --csv out/rows", 2),
        ("audit in/unfair/cheats.jsonl.zst in/legal/doudizhu.jsonl --play --by player --csv out/rows", 1),
    ],
)
def test_the_result_is_that_of_the_plain_command(both, line, status):
    plain, ours = both(line)
    assert ours == plain
    assert ours[0] == status


def test_a_folder_is_read_in_the_plain_order(both):
    for name in (
        "B.JSONL",
        "a/z.json",
        "a.jsonl",
        "a-b/é, x.lin",
        "-x.jsonl",
        "a/skipped.txt",
        "c.ndjson.1",
        "._d.json",
    ):
        path = Path("tree", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("in/legal/beast.jsonl", path)
    Path("tree/a/loop").symlink_to("..")
    Path("tree/0-dead.pbn").symlink_to("nowhere")
    Path("tree/damaged.jsonl").write_text(Path("in/legal/bridge.jsonl").read_text() + '{"game":\n')
    Path("tree/empty.json").touch()
    plain, ours = both("verify tree --csv out/rows")
    assert ours == plain
    assert cluster("verify", "tree", "--shards", 3, "--csv", "-")[1] == plain[3]["rows"]


@pytest.mark.parametrize("line", ["verify --csv out/rows", "stats --csv out/c --per-game out/g"])
def test_odd_file_names_end_no_run(both, kibitzer, line):
    stems = [
        b"caf\xe9",
        b"cut\xe4\xb8",
        b"two\n\nlines\r",
        b"-x",
        b'"it\'s", \\n',
        b"\x1b[1m\t",
        b"\xe2\x80\xae",
    ]
    names = []
    for seed, stem in enumerate(map(os.fsdecode, stems)):
        Path(f"{stem} empty.jsonl").touch()
        shutil.copy("in/illegal/truncated.jsonl", f"{stem} illegal.jsonl")
        Path(f"{stem} legal.jsonl").write_text(kibitzer("simulate", "beast", "--seed", seed, "--log", "-"))
        names += [f"{stem} {kind}.jsonl" for kind in ("empty", "absent", "illegal", "legal")]
    plain, ours = both(line, "--", *names)
    assert ours == plain
    assert plain[3]


def test_deals_that_recur_across_shards_widen_the_intervals(both, kibitzer):
    # Each file has every deal once, and more of them than a sketch holds.
    for player in "random", "greedy":
        kibitzer("simulate", "bridge", "-n", 5000, "--seed", 1, "-p", player, "--log", f"{player}.jsonl")
    plain, ours = both("stats random.jsonl greedy.jsonl --csv out/c --tally out/t")
    assert ours == plain
    assert ours[2].count("deals recur: 10,000 games have") == 1
    assert b"with intervals by deal" in ours[1]


def test_a_file_that_is_named_twice_is_read_once(both, kibitzer):
    os.link("in/legal/beast.jsonl", "link.jsonl")
    plain, ours = both("stats in/legal/beast.jsonl link.jsonl in/legal/beast.jsonl --csv -")
    assert ours == plain
    assert ours[1].decode() == kibitzer("stats", "in/legal/beast.jsonl", "--csv", "-")
    assert ours[2] == "warning: left out 2 repeated files, starting with link.jsonl\n"


@pytest.mark.parametrize("line", ["verify --csv out/r", "stats --per-game out/r", "review --csv out/r"])
def test_a_key_is_missing_only_if_no_shard_has_it(both, kibitzer, line):
    record = json.loads(kibitzer("simulate", "bridge", "--seed", 1, "--log", "-"))
    Path("bare.jsonl").write_text(json.dumps(record))
    Path("room.jsonl").write_text(json.dumps({"meta": {"room": 1}} | record | {"index": 0}))
    Path("site.jsonl").write_text(json.dumps({"meta": {"site": 1}} | record))
    more = ["--judge", "search", "--effort", 100] if line.startswith("review") else []
    plain, ours = both(f"{line} bare.jsonl room.jsonl site.jsonl --meta room --meta table", *more)
    assert ours == plain
    said = [each for each in ours[2].splitlines() if "no record has" in each]
    assert said == ["warning: no record has the key `table` in its `meta`; they have room and site"]


def test_a_player_or_seat_is_missing_only_if_no_shard_has_it(both, kibitzer):
    kibitzer("simulate", "bridge", "--seed", 1, "-p", "random", "--log", "bridge.jsonl")
    kibitzer("simulate", "doudizhu", "--seed", 1, "-p", "greedy", "--log", "doudizhu.jsonl")
    flags = "--player greedy --player nobody --seat P1 --seat P6 --effort 100"
    plain, ours = both(f"review bridge.jsonl doudizhu.jsonl {flags}")
    assert ours == plain
    assert re.findall(r"no record has the (\w+ [`\w]+)", ours[2]) == ["player `nobody`", "seat P6"]


def test_bare_deals_are_pointed_out(both, kibitzer):
    kibitzer("deal", "bridge", "-n", 3, "--seed", 1, "-o", "deals.jsonl")
    plain, ours = both("stats deals.jsonl")
    assert ours == plain
    assert b"deals without play" in ours[1]


@pytest.mark.parametrize("line", ["simulate bridge --seed 1", "verify in/illegal/must_follow_suit.jsonl"])
def test_text_has_its_colours(both, monkeypatch, line):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    plain, ours = both(line)
    assert ours == plain
    assert b"\x1b[" in ours[1]


def test_a_header_of_two_lines_is_written_once(both):
    plain, ours = both("verify in/legal --csv - --meta", "two\nlines")
    assert ours == plain
    assert ours[1].count(b"lines") == 1


def test_review_counts_the_illegal_records_once(both):
    faults = [Path(f"in/illegal/{rule}.jsonl") for rule in ("truncated", "must_follow_suit", "out_of_turn")]
    Path("two.jsonl").write_text(faults[0].read_text() + faults[1].read_text())
    plain, ours = both("review two.jsonl --effort 100", faults[2])
    assert ours == plain
    assert ours[2].count("illegal record") == 1
    assert "3 illegal records" in ours[2]


def test_a_player_keeps_its_games_in_a_shard_of_very_many_names(both, kibitzer):
    games = map(
        json.loads, kibitzer("simulate", "zhajinhua", "-n", 200, "--seed", 1, "--log", "-").splitlines()
    )
    full = (game for game in games if len({event.get("seat") for event in game["events"]} - {None}) == 4)
    game = min(full, key=lambda game: len(game["events"]))

    def played_by(names):
        return json.dumps(game | {"players": dict(zip(game["players"], names, strict=True))}) + "\n"

    regular = played_by(["zed"] * 4)
    crowd = "".join(played_by(f"{table}{seat}" for seat in "abcd") for table in range(2501))
    Path("first.jsonl").write_text(regular)
    Path("second.jsonl").write_text(crowd + regular)
    plain, ours = both("review first.jsonl second.jsonl --effort 100")
    assert ours == plain
    assert re.search(rb"zed +2 ", ours[1])
    assert re.search(rb"\(other players\) +5 ", ours[1])


def test_review_says_once_that_it_reviewed_nothing(both):
    plain, ours = both("review in/legal --where turns<0")
    assert ours == plain
    assert ours[2] == "warning: no record was reviewed\n"


@pytest.mark.parametrize("command", ["verify", "stats", "review"])
def test_nothing_readable_spares_an_earlier_table(shared, command):
    Path("damaged.jsonl").write_text('{"game":"bridge"}\n')
    Path("out/rows").write_text("earlier")
    assert cluster(command, "damaged.jsonl", "--csv", "out/rows", *shared)[0] == 2
    assert take_outputs() == {"rows": b"earlier"}


def test_forfeits_are_reported_as_in_one_run(both):
    shutil.copy(ROOT / "tests/bots/faulty.py", ".")
    bot = f"exec:{sys.executable} -S faulty.py babble"
    plain, ours = both("simulate beast -n 24 --seed 1 --csv - -p", bot, "-p", "random")
    assert ours == plain
    assert ours[0] == 1


def test_a_drawn_seed_is_shown_used_by_every_shard_and_kept(kibitzer, shared):
    run = ["simulate", "beast", "-n", 64, "--csv", "-"]
    status, table, message = cluster(*run, *shared, "--keep", "kept")
    assert (status, table.decode()) == (0, kibitzer(*run, "--seed", int(message.removeprefix("Seed "))))
    assert cluster(*run, *shared, "--keep", "kept") == (
        0,
        table,
        message + "Reused 4 of 4 shards from kept.\n",
    )


def test_a_seed_that_release_0_1_1_kept_is_used(kibitzer, shared):
    Path("kept").mkdir()
    Path("kept/d888a4c6a34a12dc9bee81057d9a0216.seed").write_text("77\n")
    run = (
        "simulate beast -p greedy --encoding gbk --move-time 5 --rule sacrifice=true --rules standard -n 8e0"
    )
    status, text, message = cluster(*run.split(), "--start", 3, "--keep", "kept", *shared)
    assert (status, text.decode()) == (0, kibitzer(*run.split(), "--start", 3, "--seed", 77))
    assert message.endswith("Seed 77\n")


def test_the_extension_serves_without_any_binary(kibitzer):
    pytest.importorskip("kibitzer._native")
    run = ["simulate", "beast", "-n", 8, "--seed", 1]
    process = start(CLUSTER, *run, env=os.environ | {"KIBITZER_BINARY": "", "PATH": ""})
    assert outcome(process) == (0, kibitzer(*run).encode(), "")


def test_a_rerun_does_only_the_shards_that_are_missing_damaged_or_different(shared):
    def run(*flags):
        return cluster("simulate", "beast", "-n", 64, "--seed", 1, "--keep", "kept", *shared, *flags)

    _, summary, _ = run()
    missing, damaged, *_ = Path("kept").iterdir()
    missing.unlink()
    damaged.write_bytes(damaged.read_bytes().replace(b"tally", b"tolly", 1))
    assert run() == (0, summary, "Reused 2 of 4 shards from kept.\n")
    assert run("--rules", "plain")[2] == ""


def test_a_changed_input_is_read_again(shared):
    run = ["verify", "in/legal", "--keep", "kept", *shared]
    assert cluster(*run)[0] == 0
    log = Path("in/legal/bridge.jsonl")
    before = log.stat()
    log.write_text(re.sub(r'"index":\d', '"index":9', log.read_text()))
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    status, _, message = cluster(*run)
    assert (log.stat().st_size, status, message) == (before.st_size, 1, "Reused 4 of 5 shards from kept.\n")


def test_an_edited_bot_plays_again(shared):
    def run(move):
        Path("bot.py").write_text(f"import kibitzer; kibitzer.run_bot(lambda _, legal: legal[{move}])")
        bot = f"exec:{sys.executable} bot.py"
        return cluster("simulate", "bridge", "--seed", 1, "-p", bot, "--keep", "kept", *shared)

    first, second = run(0), run(-1)
    assert first[0] == second[0] == 0
    assert first[1] != second[1]


def test_a_closed_pipe_ends_quietly(shared):
    process = start(CLUSTER, "simulate", "bridge", "-n", 1000, "--seed", 1, "--log", "-", *shared)
    process.stdout.close()
    status, _, message = outcome(process)
    assert (status, message) == (0, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay in/match.lin", "unrecognized subcommand"),
        ("simulate", "<GAME>"),
        ("simulate bridge -n 0", "not a whole number from 1"),
        ("simulate bridge -n nan", "not a whole number from 1"),
        ("simulate bridge --seed 1 --seed 2", "multiple times"),
        ("simulate bridge --deals in/boards.pbn", "--deals cannot be split"),
        ("simulate bridge --resume", "--resume cannot be split"),
        ("simulate bridge --log - --csv -", "only one output"),
        ("simulate bridge --log out/a --csv out/a.partial", "two outputs"),
        ("simulate bridge --csv absent/a", "its folder does not exist"),
        ("simulate bridge --csv out", "this is a folder"),
        ("verify in/legal --scheduler 127.0.0.1:port", "cannot reach the scheduler"),
        ("review in/legal --record 1", "--record cannot be split"),
        ("review in/legal --html out/page.html", "--html cannot be split"),
        ("review in/legal --worst 10001", "not a whole number from 0 to 10000"),
        ("audit in/legal", "an audit without --play cannot be split"),
        ("verify -", "cannot read standard input"),
        ("verify in/legal --keep in/match.lin", "in/match.lin: File exists"),
        ("stats in --csv in/legal/../match.lin", "also an input"),
    ],
)
def test_bad_usage_is_refused_before_any_work(line, message):
    status, text, messages = cluster(*line.split())
    assert (status, text, take_outputs()) == (2, b"", {})
    assert messages.startswith("error: ")
    assert message in messages
    assert "Traceback" not in messages


def test_a_missing_extra_is_named():
    status, _, message = outcome(start([sys.executable, "-S", *CLUSTER[1:]], "verify", "in/legal"))
    assert status == 2
    assert message.startswith("error: this needs Dask")


@pytest.mark.parametrize(
    ("command", "refused"),
    [
        ("simulate", {"--deals", "--resume"}),
        ("verify", set()),
        ("stats", set()),
        ("review", {"--record", "--html"}),
    ],
)
def test_every_flag_of_the_binary_is_known(kibitzer, command, refused):
    flag = re.compile(r"^ +(?:-\w, )?(--[\w-]+)", re.MULTILINE)
    theirs = set(flag.findall(kibitzer(command, "--help")))
    ours = set(flag.findall(cluster(command, "--help")[1].decode()))
    assert theirs - ours == refused
    assert ours - theirs == {"--scheduler", "--keep", "--shards"}


def planned(binary, *arguments):
    """How many shards the binary cuts a run into, and the first of them."""
    Path("orders").write_text("")
    lead = [binary, "--lead-cluster", ".", *arguments]
    subprocess.run(lead, input=b'"wants_shard"\n', capture_output=True, check=False)
    run, first = map(json.loads, Path("orders").read_text().splitlines())
    return run["run"]["shards"], first["shard"]


def test_huge_runs_have_few_shards_and_short_command_lines(binary):
    count, first = planned(binary, "simulate", "bridge", "-n", "1e12")
    assert (count, first["arguments"][-1]) == (10_000, "--games=100000000")
    assert planned(binary, "simulate", "bridge", "-n", "2e6")[0] == 126
    assert planned(binary, "simulate", "bridge", "-n", "1e15", "--log", "-")[0] == 10**11
    count, first = planned(binary, "verify", "--shards", "1", *(f"{number}.jsonl" for number in range(1000)))
    assert (count, len(first["files"])) == (10, 100)
