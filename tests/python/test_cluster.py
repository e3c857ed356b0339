"""`python -m kibitzer.cluster` gives what the plain command gives."""

import gzip
import os
import re
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from clusters import CLUSTER, Dask, cluster, outcome, start

from kibitzer.cluster import _arguments, _inputs, _simulate

pytest.importorskip("distributed")

ROOT = Path(__file__).resolve().parents[2]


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


def without_warnings(result):
    """A shard sees only its own files, so its warnings may differ from those of a whole run."""
    status, text, messages, outputs = result
    others = [line for line in messages.splitlines() if not line.startswith("warning: ")]
    return status, text, others, outputs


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
        ("review in/legal --effort 100 --worst 4 --csv out/rows.gz", 0),
        ("review in/match.lin in/boards.pbn in/illegal --effort 100 --meta board --csv -", 1),
        ("review in/legal --game doudizhu --judge solver --nodes 999 --seat P1 --seat P3 --csv out/rows", 0),
        ("review in/legal in/match.lin --player random --where level>1 --encoding gbk --csv out/rows", 0),
        ("review in/illegal/must_follow_suit.jsonl absent.jsonl", 2),
        ("review in/legal --where turns<0 --csv out/rows", 0),
        ("review in/legal/zhajinhua.jsonl --judge solver --csv out/rows", 2),
        ("review absent.jsonl --csv out/rows", 2),
    ],
)
def test_the_result_is_that_of_the_plain_command(both, line, status):
    plain, ours = both(line)
    assert without_warnings(ours) == without_warnings(plain)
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
    assert without_warnings(ours) == without_warnings(plain)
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
    assert without_warnings(ours) == without_warnings(plain)
    assert plain[3]


def test_stats_says_for_each_file_what_it_left_out(both):
    plain, ours = both("stats in/legal in/illegal/truncated.jsonl")
    assert ours[:2] == plain[:2]
    assert "warning: in/illegal/truncated.jsonl: left out 1 illegal of 1 record;" in ours[2]


def test_review_counts_the_illegal_records_once(both):
    faults = [Path(f"in/illegal/{rule}.jsonl") for rule in ("truncated", "must_follow_suit", "out_of_turn")]
    Path("two.jsonl").write_text(faults[0].read_text() + faults[1].read_text())
    plain, ours = both("review two.jsonl --effort 100", faults[2])
    assert ours == plain
    assert ours[2].count("illegal record") == 1
    assert "3 illegal records" in ours[2]


def test_review_says_once_that_it_reviewed_nothing(both):
    plain, ours = both("review in/legal --where turns<0")
    assert ours == plain
    assert ours[2] == "warning: no record was reviewed\n"


def test_review_of_nothing_readable_spares_an_earlier_table(shared):
    Path("damaged.jsonl").write_text('{"game":"bridge"}\n')
    Path("out/rows").write_text("earlier")
    assert cluster("review", "damaged.jsonl", "--csv", "out/rows", *shared)[0] == 2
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
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay in/match.lin", "invalid choice"),
        ("simulate", "name one GAME"),
        ("simulate bridge -n 0", "not a whole number from 1"),
        ("simulate bridge -n nan", "not a whole number from 1"),
        ("simulate bridge --seed 1 --seed 2", "more than once"),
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
    theirs = set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", kibitzer(command, "--help"), re.MULTILINE))
    ours = set(re.findall(r"--[\w-]+", cluster(command, "--help")[1].decode()))
    assert theirs - ours == refused


def test_huge_runs_have_few_shards_and_short_command_lines():
    assert _simulate.shard_size(_arguments.parse(["simulate", "bridge", "-n", "1e12"])) == 10**8
    files = [f"{number}.jsonl" for number in range(1000)]
    shards = _inputs.cut(_arguments.parse(["verify", "in", "--shards", "1"]), files, [], [])
    assert [len(shard.operands) for shard in shards] == [100] * 10
