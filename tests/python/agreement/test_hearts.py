"""examples/hearts.rs, a game from outside the crate, against OpenSpiel and docs/reproducing-deals.md."""

import csv
import json
import random
import subprocess
import sys

import pytest
from test_dealing import DEAL, FIRST_SEAT, draw, generator, take

from support.engines import openspiel_start

SEATS = "NESW"
DECK = [suit + rank for suit in "CDHS" for rank in "23456789TJQKA"]


@pytest.fixture(scope="module")
def hearts(binary):
    """A function that runs the example, which `cargo build --example hearts` puts beside the program."""
    program = binary.parent / "examples/hearts"
    if not program.exists():
        pytest.skip(f"{program} is not built")

    def run(*arguments, records=()):
        log = "".join(json.dumps(record) + "\n" for record in records)
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, input=log, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run


def judged(hearts, records):
    rows = list(csv.DictReader(hearts("verify", "-", "--csv", "-", records=records).splitlines()))
    assert len(rows) == len(records)
    return rows


def legal_cards(state):
    """Each action by its card. OpenSpiel puts the rank first."""
    return {state.action_to_string(action)[::-1]: action for action in state.legal_actions()}


def played(deck, chance):
    """A random game as a move list, and the cards that OpenSpiel allowed at each move."""
    state = openspiel_start("hearts", pass_cards=False)
    state.apply_action(state.legal_actions()[0])  # "No Pass"
    for card in deck:
        state.apply_action(legal_cards(state)[card])
    moves, allowed = [], []
    while not state.is_terminal():
        legal = legal_cards(state)
        allowed.append(set(legal))
        moves.append(chance.choice(sorted(legal)))
        state.apply_action(legal[moves[-1]])
    hands = {seat: deck[place::4] for place, seat in enumerate(SEATS)}
    scores = {seat: int(value) - 26 for seat, value in zip(SEATS, state.returns(), strict=True)}
    return {"game": "hearts", "deal": {"hands": hands}, "moves": moves, "scores": scores}, allowed


def deck_with(hand, chance):
    """A deck that deals `hand` to North."""
    others = [card for card in DECK if card not in hand]
    chance.shuffle(others)
    return [card for place in range(13) for card in (hand[place], *others[place::13])]


def test_a_thousand_games_of_openspiel_are_legal_with_their_scores(hearts):
    chance = random.Random(1)
    games = [played(chance.sample(DECK, 52), chance)[0] for _ in range(1000)]
    assert sum(sum(game["scores"].values()) == -78 for game in games) >= 5, "too few moon shots"
    assert {row["verdict"] for row in judged(hearts, games)} == {"legal"}

    for game in games:
        game["scores"]["N"] -= 1
    assert {row["rule"] for row in judged(hearts, games)} == {"wrong_outcome"}


def test_each_card_is_refused_exactly_when_openspiel_refuses_it(hearts):
    chance = random.Random(2)
    decks = [chance.sample(DECK, 52) for _ in range(12)]
    # Chance seldom deals a hand of nothing but points, or one that must lead a heart before they are broken.
    all_hearts = DECK[26:39]
    decks += [deck_with([*all_hearts[1:], odd], chance) for odd in ("H2", "SQ", "CA", "D2")]

    records, is_allowed = [], []
    for deck in decks:
        game, allowed = played(deck, chance)
        for turn, cards in enumerate(allowed):
            for card in DECK:
                records.append(
                    {"game": "hearts", "deal": game["deal"], "moves": [*game["moves"][:turn], card]}
                )
                is_allowed.append(card in cards)

    rules = set()
    for record, expected, row in zip(records, is_allowed, judged(hearts, records), strict=True):
        is_refused = row["verdict"] == "illegal" and int(row["event"]) == len(record["moves"]) - 1
        is_accepted = row["verdict"] in ("legal", "partial") or row["rule"] == "truncated"
        assert (is_accepted, is_refused) == (expected, not expected), (record, row)
        if is_refused:
            rules.add(row["rule"])
    assert rules == {
        "card_not_held",
        "must_follow_suit",
        "hearts_not_broken",
        "wrong_first_lead",
        "points_on_first_trick",
    }


def test_a_seed_gives_the_deal_and_the_moves_that_the_manual_states(hearts):
    log = hearts("simulate", "hearts", "--seed", 42, "-n", 20, "--log", "-").splitlines()
    assert len(log) == 20
    for index, line in enumerate(log):
        logged, *moves, _end = json.loads(line)["events"]
        parts, deck = generator(42, index, DEAL), DECK.copy()
        state = openspiel_start("hearts", pass_cards=False)
        state.apply_action(state.legal_actions()[0])
        hands = {seat: [take(parts, deck) for _ in range(13)] for seat in SEATS}
        for seat in SEATS:
            assert set(logged["hands"][seat]) == set(hands[seat])
        for place in range(52):
            state.apply_action(legal_cards(state)[hands[SEATS[place % 4]][place // 4]])

        choosers = [generator(42, index, FIRST_SEAT + place) for place in range(4)]
        for event in moves:
            legal, place = legal_cards(state), state.current_player()
            card = sorted(legal, key=DECK.index)[draw(choosers[place], len(legal))]
            assert event == {"type": "move", "seat": SEATS[place], "move": card}
            state.apply_action(legal[card])


BOT = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"name":"echo"}', flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"move": message["legal"][0], "note": json.dumps(message["view"])}), flush=True)
"""


def test_a_bot_sees_its_own_cards_and_how_many_the_others_have(hearts, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    bot = f"exec:{sys.executable} {tmp_path / 'bot.py'}"
    deal, lead, second, *_ = json.loads(hearts("simulate", "hearts", "--seed", 1, "-p", bot, "--log", "-"))[
        "events"
    ]
    assert json.loads(second["note"]) == {
        "seat": second["seat"],
        "history": [{"seat": lead["seat"], "move": "C2"}],
        "hand": deal["hands"][second["seat"]],
        "open_hands": {},
        "left": dict.fromkeys(SEATS, 13) | {lead["seat"]: 12},
        "piles": {},
        "pile_sizes": {},
        "trick": [{"seat": lead["seat"], "card": "C2"}],
        "standings": dict.fromkeys(SEATS, "0 taken"),
        "facts": [],
    }
