"""`audit --by player`, and what an audit says when only `repeats` fails."""

import json
import re

import pytest
from scipy import stats

from support.double_dummy import rows_of
from support.questions import ROCKET_CHANCE, failures, records_of, where, write_server_log


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


def write(log, records):
    log.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_a_favoured_player_is_named_alone_with_the_exact_p_value(kibitzer, log):
    write_server_log(kibitzer, log, seed=1, players=20, games_each=400, favoured="u7")
    rockets = sum(
        {"B", "R"} < set(record["events"][0]["hands"][seat])
        for record in records_of(log.read_text())
        for seat, name in record["players"].items()
        if name == "u7"
    )
    failed = {row["test"]: row for row in failures(kibitzer, log) if row["player"]}
    assert {row["player"] for row in failed.values()} == {"u7"}
    exact = 2 * stats.binom.sf(rockets - 1, 400, ROCKET_CHANCE)
    assert float(failed["rockets"]["p_value"]) == pytest.approx(exact, rel=0.01, abs=0)
    sentence = f"u7 held the rocket in {rockets} of 400 deals; a fair dealer gives about 38."
    assert sentence in kibitzer("audit", log, "--by", "player", exits=(1,))


def test_fair_logs_pass(kibitzer, log):
    for seed in range(5):
        write_server_log(kibitzer, log, seed, players=30, games_each=50)
        assert failures(kibitzer, log) == []


@pytest.mark.parametrize(
    ("game", "condition", "test"),
    [
        ("contract-bridge", "hcp_N>=13", "points"),
        ("contract-bridge", "hcp_N<=6", "points"),
        ("doudizhu", "bombs_P1>0", "bombs"),
        ("zhajinhua", "kind_P1=pair", "made_hands"),
        ("zhajinhua", "kind_P1=flush", "strong_hands"),
    ],
)
def test_each_game_notices_a_player_s_cards(kibitzer, log, game, condition, test):
    records = records_of(kibitzer("deal", game, "--seed", 1, "-n", 40, *where(condition), "-o", "-"))
    for record in records:
        first, *others = record["events"][0]["hands"]
        record["players"] = {first: "ann"} | {seat: f"{seat} {record['index']}" for seat in others}
    write(log, records)
    assert (test, "ann") in {(row["test"], row["player"]) for row in failures(kibitzer, log)}


def test_a_player_counts_once_in_a_deal_and_only_with_the_flag(kibitzer, log):
    kibitzer("match", "doudizhu", "greedy", "random", "-n", 15, "--seed", 1, "--log", log)
    rows = rows_of(kibitzer("audit", log, "--by", "player", "--csv", "-"))
    assert {(row["player"], row["deals"]) for row in rows if row["player"]} == {
        ("greedy@1", "15"),
        ("random", "15"),
    }
    assert "player" not in rows_of(kibitzer("audit", log, "--csv", "-"))[0]


def test_a_log_without_names_gets_no_pass(kibitzer, log):
    kibitzer("deal", "doudizhu", "--seed", 1, "-n", 100, "-o", log)
    assert "No player could be tested" in kibitzer("audit", log, "--by", "player")


def test_where_narrows_an_audit(kibitzer, log):
    write_server_log(kibitzer, log, seed=1, players=6, games_each=50)
    deals = log.read_text().count('"u3"')
    assert f": {deals} distinct deals" in kibitzer("audit", log, *where("player=u3"))


@pytest.mark.parametrize(
    ("game", "noun", "advice"),
    [
        ("contract-bridge", "boards", "the same board number"),
        ("doudizhu", "deals", "the same `seed` and `index`"),
    ],
)
def test_repeats_alone_are_not_called_unfair(kibitzer, log, game, noun, advice):
    records = records_of(kibitzer("deal", game, "--seed", 1, "-n", 100, "-o", "-"))
    again = {key: value for key, value in records[0].items() if key not in ("seed", "index", "dealing")}
    write(log, [*records, again])
    printed = kibitzer("audit", log, exits=(1,))
    assert f"Some {noun} came twice" in printed
    assert "not look fair" not in printed
    assert advice in re.search("To mark a replay.*", printed)[0]
