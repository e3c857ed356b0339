"""What a search needs: tables from records and deals, samples, built-in players and judges."""

import json
import pickle
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from kibitzer import Env, IllegalMove, Table, read, verify
from support import ROOT
from support.playing import GAMES, finished, positions

VARIANTS = [*((game, None) for game in GAMES), ("doudizhu", "app"), ("zhajinhua", {"seats": 6})]


def everything(table):
    return [table.view(seat) for seat in table.seats], table.legal(), table.scores


def play_out(table):
    while table.to_act is not None:
        table.play(table.ask("random"))
    return table


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_a_record_gives_the_table_of_each_decision(game, rules):
    played = finished(game, rules)
    record = verify(played.to_json())
    for decision in record.decisions():
        table = record.table(decision["event"])
        assert (table.to_act, table.legal()) == (decision["seat"], decision["legal"])
        assert table.view(table.to_act) == decision["view"]
        assert verify(play_out(table).to_json()).verdict == "legal"
    assert record.table().to_json() == played.to_json()


def test_tables_of_real_boards_play_on_and_pickle():
    tables = [record.table(1) for record in read(ROOT / "fixtures/boards.pbn")]
    assert len(tables) == 4
    for table in tables:
        table.play(table.ask("greedy"))
        assert everything(pickle.loads(pickle.dumps(table))) == everything(table)
        assert verify(play_out(table).to_json()).verdict == "legal"


@pytest.mark.parametrize("game", GAMES)
def test_a_given_deal_is_the_game_that_the_seed_dealt(game):
    seeded = Table(game, seed=3)
    deal = json.loads(seeded.to_json())["events"][0]
    del deal["type"]
    table = Table.from_deal(game, deal, seed=3)
    assert play_out(table).scores == play_out(seeded).scores
    record = json.loads(table.to_json())
    assert record["events"] == json.loads(seeded.to_json())["events"]
    assert not {"seed", "index", "dealing"} & set(record)


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_a_sample_looks_the_same_and_can_be_played_out(game, rules):
    for number, table in enumerate(positions(game, rules, games=2)):
        before = table.to_json()
        for seat in table.seats:
            sample = table.sample(seat, seed=number)
            assert sample.view(seat) == table.view(seat)
            assert np.array_equal(sample.observation(seat), table.observation(seat))
            assert sample.to_act == table.to_act
            assert seat != table.to_act or sample.legal() == table.legal()
        assert play_out(sample).scores is not None
        assert table.to_json() == before


@pytest.mark.parametrize(("game", "one", "other"), [("bridge", "E", "W"), ("doudizhu", "P2", "P3")])
def test_a_sample_does_not_depend_on_what_is_hidden(game, one, other):
    deal = json.loads(Table(game, seed=1).to_json())["events"][0]
    swapped = deal | {"hands": deal["hands"] | {one: deal["hands"][other], other: deal["hands"][one]}}
    first, second = (Table.from_deal(game, each) for each in (deal, swapped))
    seat = first.seats[0]
    assert everything(first) != everything(second)
    assert everything(play_out(first.sample(seat, 5))) == everything(play_out(second.sample(seat, 5)))
    assert everything(first.sample(seat, 5)) != everything(first.sample(seat, 6))


def test_each_hidden_hand_gets_a_card_a_third_of_the_time():
    table = Table("bridge", seed=1)
    card = table.view("E")["hand"][0]
    samples = [table.sample("N", seed) for seed in range(900)]
    holders = Counter(seat for sample in samples for seat in "ESW" if card in sample.view(seat)["hand"])
    # Four standard deviations
    assert [abs(holders[seat] - 300) < 57 for seat in "ESW"] == [True] * 3


def test_a_sample_with_the_seed_of_the_deal_is_not_the_deal():
    table = Table("beast", seed=1)
    sample = table.sample("P1", seed=1)
    for flip in table.legal()[:8]:
        table.play(flip)
        sample.play(flip)
    assert table.view("P1")["board"] != sample.view("P1")["board"]


def test_a_sample_has_no_record_that_could_show_the_true_deal():
    sample = Table("doudizhu", seed=1).sample("P1").copy()
    with pytest.raises(ValueError, match="a sample has no record"):
        sample.to_json()
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(sample)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("player", ["random", "greedy", "search:20"])
def test_asking_a_player_for_each_move_gives_its_simulated_game(kibitzer, game, player):
    logged = json.loads(kibitzer("simulate", game, "-p", player, "--seed=4", "-n1", "--log=-"))
    table = Table(game, seed=4)
    while table.to_act is not None:
        table.play(table.ask(player))
    assert json.loads(table.to_json())["events"] == logged["events"]


def test_the_solver_values_the_last_cards_by_the_tricks_that_they_lead_to():
    record = verify(finished("bridge").to_json())
    last = record.decisions()[-1]
    won = record.table().view("N")["tricks_won"]
    side = "NS" if last["seat"] in "NS" else "EW"
    assert record.table(last["event"]).values() == {last["move"]: sum(won[seat] for seat in side)}


@pytest.mark.parametrize("game", ["doudizhu", "beast", "zhajinhua"])
def test_every_legal_move_has_a_value(game):
    table = Table(game, "douzero" if game == "doudizhu" else None, seed=1)
    for values in (table.values(), table.values("search", effort=200)):
        assert list(values) == table.legal()
        assert all(isinstance(value, float) for value in values.values())
    assert table.ask("expert") in table.legal()


@pytest.mark.parametrize("game", GAMES)
def test_an_action_is_played_as_its_move(game):
    env, table = Env(game, seed=1), Table(game, seed=1)
    step = env.reset()
    while not step.done[0]:
        assert np.array_equal(step.observation[0], table.observation(table.to_act))
        table.play(step.actions[-1])
        step = env.step(step.actions[-1:])
    assert list(table.scores.values()) == step.reward[0].tolist()


@pytest.mark.parametrize(
    ("wrong", "error", "cause"),
    [
        (lambda table: table.play(208), ValueError, "from 0 to 207"),
        (lambda table: table.play(16), IllegalMove, "a1"),
        (lambda table: table.play(True), TypeError, "bool"),
        (lambda table: table.sample("N"), ValueError, "P1"),
        (lambda table: table.sample("P1", seed=-1), ValueError, "seed"),
        (lambda table: table.ask("human"), ValueError, "built-in player"),
        (lambda table: table.ask("gredy"), ValueError, "greedy"),
        (lambda table: table.values("oracle"), ValueError, "expert"),
        (lambda table: table.values(effort=1), ValueError, "effort"),
        (lambda table: verify(table.to_json()).table(2), ValueError, "from 1 to 1"),
        (lambda _: verify("{").table(), ValueError, "unreadable"),
        (lambda _: finished("beast").ask(), ValueError, "over"),
        (lambda _: Table.from_deal("beast", {"board": ["red_rat"]}), ValueError, "deal"),
        (lambda _: Table.from_deal("beast", 5), TypeError, "deal"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(wrong, error, cause):
    table = Table("beast", seed=1)
    before = table.to_json()
    with pytest.raises(error, match=cause):
        wrong(table)
    assert table.to_json() == before


def test_the_example_beats_greedy():
    said = subprocess.check_output([sys.executable, ROOT / "examples/search.py", "60"], text=True)
    assert float(re.findall(r"took (\S+)", said)[0]) > 0
