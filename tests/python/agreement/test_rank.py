"""`rank`, round robins, and a match's split by landlord and peasants."""

import json
import math
import random
import re
from statistics import mean

import numpy as np
import pytest
from scipy import optimize

from support.double_dummy import rows_of
from support.questions import records_of

ELO = 400 / math.log(10)
SEATS = ("P1", "P2", "P3")


@pytest.fixture
def simulate(kibitzer):
    def records(game, count, *arguments):
        log = kibitzer("simulate", game, "-n", count, "--seed", 1, "-p", "greedy", *arguments, "--log", "-")
        return records_of(log)

    return records


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def rank(kibitzer, log):
    """A function that writes some records to `log`, and returns the rows of their players, by name."""

    def rows(records, *arguments):
        log.write_text("".join(json.dumps(record) + "\n" for record in records))
        return {row["player"]: row for row in rows_of(kibitzer("rank", log, *arguments, "--csv", "-"))}

    return rows


@pytest.fixture
def server_games(simulate):
    """Dou Dizhu among six players, of whom `u0` is put on the winning side more often than not."""
    dice = random.Random(1)
    records = [record for record in simulate("doudizhu", 200) if landlord(record)]
    for record in records:
        record["players"] = dict(zip(SEATS, dice.sample([f"u{n}" for n in range(1, 6)], 3), strict=True))
        if dice.random() < 0.5:
            best = max(SEATS, key=scores(record).get)
            record["players"][best if dice.random() < 0.6 else dice.choice(SEATS)] = "u0"
    return records


def landlord(record):
    return next((event["seat"] for event in record["events"] if event["type"] == "landlord"), None)


def scores(record):
    return record["events"][-1]["scores"]


def test_the_ratings_are_those_of_a_bradley_terry_fit_with_a_role(rank, server_games):
    # A column for each player, and one for being the landlord.
    sides = np.zeros((len(server_games), 7))
    for row, record in zip(sides, server_games, strict=True):
        row[6] = 1
        for seat, name in record["players"].items():
            row[int(name[1:])] = 1 if seat == landlord(record) else -0.5
    signs = np.sign([scores(record)[landlord(record)] for record in server_games])

    def misfit(points):
        return np.logaddexp(0, -signs * (sides @ points) / ELO).sum() + (points**2).sum() / (2 * 400**2)

    expected = ELO * optimize.minimize(lambda odds: misfit(ELO * odds), np.zeros(7)).x
    rows = rank(server_games)
    assert [float(rows[f"u{n}"]["rating"]) for n in range(6)] == pytest.approx(expected[:6], abs=0.05)
    assert next(iter(rows)) == "u0"
    assert float(rows["u0"]["rating_low"]) > 0


def test_the_sums_are_those_of_the_log(rank, server_games):
    for name, row in rank(server_games).items():
        seated = [
            (record, seat) for record in server_games for seat in SEATS if record["players"][seat] == name
        ]
        own = [scores(record)[seat] for record, seat in seated]
        as_landlord = [scores(record)[seat] for record, seat in seated if seat == landlord(record)]
        expected = {
            "games": len(own),
            "score": sum(own),
            "mean_score": mean(own),
            "win_rate": mean(score > 0 for score in own),
            "games_landlord": len(as_landlord),
            "win_rate_landlord": mean(score > 0 for score in as_landlord),
            "games_peasant": len(own) - len(as_landlord),
        }
        assert {column: float(row[column]) for column in expected} == pytest.approx(expected, abs=1e-5)
    assert ",".join(row).startswith(
        "game,player,games,score,mean_score,win_rate,rating,rating_low,rating_high,"
    )


def test_neither_the_order_nor_min_games_changes_a_rating(rank, server_games):
    rows = rank(server_games)
    assert rank(server_games[::-1], "-j", 1) == rows
    most = max(int(row["games"]) for row in rows.values())
    busiest = {name: row for name, row in rows.items() if int(row["games"]) == most}
    assert rank(server_games, "--min-games", most) == busiest


def test_groups_that_never_met_are_said_to_be_so(kibitzer, simulate, rank, log):
    records = simulate("beast", 6)
    for record, pair in zip(records, ["ab", "ba", "bc", "xy", "yx", "zz"], strict=True):
        record["players"] = dict(zip(("P1", "P2"), pair, strict=True))
    groups = {name: row["group"] for name, row in rank(records).items()}
    assert groups == {"a": "1", "b": "1", "c": "1", "x": "2", "y": "2", "z": ""}
    printed = kibitzer("rank", log)
    assert "2 groups that never met" in printed
    assert re.search(r"^ +z ", printed, re.MULTILINE), "a player without a rating has no place"


def test_contract_bridge_compares_the_tables_of_a_board(kibitzer, log):
    kibitzer("match", "contract-bridge", "greedy", "search:5", "-n", 8, "--seed", 1, "--log", log)
    records = records_of(log.read_text())
    assert records[0]["players"]["N"] == "greedy@1"
    leads = [
        scores(one)["N"] - scores(other)["N"] for one, other in zip(records[::2], records[1::2], strict=True)
    ]
    rows = {row["player"]: row for row in rows_of(kibitzer("rank", log, "--csv", "-"))}
    assert float(rows["greedy@1"]["win_rate"]) == pytest.approx(mean((np.sign(leads) + 1) / 2))


def test_unfinished_and_nameless_games_are_left_out_and_a_name_is_no_formula(simulate, rank):
    records = simulate("beast", 3, "-p", "random")
    records[0]["players"]["P2"] = "=1+1"
    del records[1]["players"]
    records[2]["events"][1:] = [{"type": "stop", "reason": "timeout"}]
    assert {name: row["games"] for name, row in rank(records).items()} == {"greedy@1": "1", "'=1+1": "1"}


def test_a_round_robin_is_the_match_of_each_pair(kibitzer, log):
    common = ["-n", 20, "--seed", 1]
    players = ["random", "greedy", "search:5"]
    pairs = [(0, 1), (0, 2), (1, 2)]
    rows = rows_of(kibitzer("match", "beast", *players, *common, "--csv", "-"))
    alone = [
        rows_of(kibitzer("match", "beast", players[a], players[b], *common, "--csv", "-")) for a, b in pairs
    ]
    assert [[row] for row in rows] == alone

    printed = kibitzer("match", "beast", *players, *common, "--log", log)
    assert re.search(
        rf"1  random +· +{float(rows[0]['win_rate']):.3f} +{float(rows[1]['win_rate']):.3f}", printed
    )
    assert kibitzer("rank", log) in printed


def test_the_same_player_twice_in_a_round_robin_has_one_rating(kibitzer):
    printed = kibitzer("match", "beast", "greedy", "random", "greedy", "-n", 5, "--seed", 1)
    assert "30 games, 2 players" in printed


def test_a_match_with_bidding_is_split_by_role(kibitzer, log):
    printed = kibitzer("match", "doudizhu", "greedy", "random", "-n", 30, "--seed", 1, "--log", log)
    by_role = {"landlord": [], "peasants": []}
    for record in filter(landlord, records_of(log.read_text())):
        seat = landlord(record)
        if record["players"][seat] == "greedy@1":
            by_role["landlord"].append(scores(record)[seat])
        else:
            by_role["peasants"].append(-scores(record)[seat])
    for role, points in by_role.items():
        rate = mean(score > 0 for score in points)
        assert re.search(rf"as {role} +{rate:.3f} .* {re.escape(f'{mean(points):+.3f}')} ", printed)
