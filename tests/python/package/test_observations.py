"""Observations hold what docs/training.md says. Here each is made a second time, from the JSON view."""

import pytest

from kibitzer import Env
from support.playing import positions

DECK = [suit + rank for suit in "CDHS" for rank in "23456789TJQKA"]
NUMBERED_DECK = [f"{suit}{rank}" for suit in "CDHS" for rank in range(1, 14)]
BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ["C", "D", "H", "S", "NT"]]
RANKS = "3456789TJQKA2BR"
ANIMALS = ["elephant", "lion", "tiger", "leopard", "wolf", "dog", "cat", "rat"]


def marks(places, marked):
    return [int(place in marked) for place in places]


def counts(cards):
    return [(cards or "").count(rank) for rank in RANKS]


def moves_of(seat, history):
    return [entry["move"] for entry in history if entry["seat"] == seat]


def bridge(view, seats, deck=NUMBERED_DECK):
    cards = [entry for entry in view["history"] if entry["move"] in deck]
    trick_of = {entry["move"]: 1 + place // 4 for place, entry in enumerate(cards)}
    return {
        "hand": marks(deck, view["hand"]),
        "trick": marks(deck, [entry["move"] for entry in view["trick"]]),
        "played": [mark for seat in seats for mark in marks(deck, moves_of(seat, cards))],
        "played_in": [trick_of.get(card, 0) for card in deck],
        "tricks_won": [view["tricks_won"][seat] for seat in seats],
        "dealer": marks(seats, [view["dealer"]]),
    }


def contract_bridge(view, seats):
    calls, last_bid = set(), None
    for entry in view["history"]:
        if entry["move"] in BIDS:
            last_bid = entry["move"]
        calls.add((entry["seat"], entry["move"], last_bid))
    contract = view["contract"] or ""
    vulnerable = "NESW" if view["vulnerable"] == "All" else view["vulnerable"].replace("None", "")
    return bridge(view, seats, DECK) | {
        "dummy": marks(DECK, view["dummy"] or []),
        "playing_for": marks(seats, [view["playing_for"]]),
        "vulnerable": marks(seats[:2], vulnerable),
        "contract": marks(BIDS, [contract.rstrip("X")]),
        "doubled": [contract.count("X")],
        "declarer": marks(seats, [view["declarer"]]),
        "opening_passes": marks([(seat, "pass", None) for seat in seats], calls),
        "bids": marks([(seat, bid, bid) for seat in seats for bid in BIDS], calls),
        "doubles": marks([(seat, "X", bid) for seat in seats for bid in BIDS], calls),
        "redoubles": marks([(seat, "XX", bid) for seat in seats for bid in BIDS], calls),
    }


def doudizhu(view, seats):
    history = view["history"]
    plays = [entry for entry in history if set(entry["move"]) <= set(RANKS)]
    latest = [entry["move"] if entry in plays else "" for entry in reversed(history)] + [""] * 12
    to_beat = view["to_beat"] or {}

    def bids_of(moves):
        return [int(move[-1]) for move in moves if move.startswith("bid")]

    bids = bids_of(entry["move"] for entry in history)
    is_over = 0 in view["left"].values() or (len(history) == 3 and not bids and not plays)
    is_grabbing = "times" in view
    stake_so_far = 2 ** (len(bids) - 1) if bids and is_grabbing else max(bids, default=0)
    return {
        "hand": counts(view["hand"]),
        "unseen": counts(view["unseen"]),
        "kitty": counts(view["kitty"]),
        "to_beat": counts(to_beat.get("move")),
        "to_beat_seat": marks(seats, [to_beat.get("seat")]),
        "played": [count for seat in seats for count in counts("".join(moves_of(seat, plays)))],
        "recent": [count for move in latest[:12] for count in counts(move)],
        "left": [view["left"][seat] for seat in seats],
        "bombs": [view["bombs"]],
        "phase": marks(["bidding", "doubling", "play"], [] if is_over else [view["phase"]]),
        "first": marks(seats, [view["first"]]),
        "landlord": marks(seats, [view["landlord"]]),
        "bids": [max(bids_of(moves_of(seat, history)), default=0) for seat in seats],
        "stake": [view["stake"] or stake_so_far],
        "times": [view.get("times", {}).get(seat) or 0 for seat in seats],
    }


def beast(view, _seats):
    colours = ["black", "red"] if view["colour"] == "black" else ["red", "black"]
    pieces = [f"{colour}_{animal}" for colour in colours for animal in ANIMALS]
    return {
        "board": [int(square == piece) for piece in pieces for square in view["board"]],
        "face_down": [int(square == "hidden") for square in view["board"]],
        "hidden": marks(pieces, view["hidden"]),
        "captured": marks(pieces, view["captured"]),
        "until_draw": [40 - view["quiet"]],
    }


def zhajinhua(view, seats):
    def times(word):
        return [sum(move.startswith(word) for move in moves_of(seat, view["history"])) for seat in seats]

    return {
        "hand": marks(DECK, view["hand"] or []),
        "seat": marks(sorted(seats), [view["seat"]]),
        "first": marks(seats, [view["first"]]),
        "round": [view["round"]],
        "stake": [view["stake"]],
        "in": [int(view["in"][seat]) for seat in seats],
        "looked": [int(view["looked"][seat]) for seat in seats],
        "paid": [view["paid"][seat] // 128**digit % 128 for digit in range(3) for seat in seats],
        "raises": times("raise"),
        "comparisons": times("compare"),
    }


@pytest.mark.parametrize(
    ("game", "rules", "games", "parts_of"),
    [
        ("bridge", None, 2, bridge),
        ("contract-bridge", None, 16, contract_bridge),
        ("doudizhu", None, 10, doudizhu),
        ("doudizhu", "app", 10, doudizhu),
        ("doudizhu", "douzero", 3, doudizhu),
        ("beast", None, 10, beast),
        ("zhajinhua", None, 30, zhajinhua),
        ("zhajinhua", {"seats": 6, "max_stake": 100}, 30, zhajinhua),
    ],
)
def test_every_part_follows_from_the_view(game, rules, games, parts_of):
    layout = Env(game, rules=rules).layout
    for table in positions(game, rules, games):
        for place, seat in enumerate(table.seats):
            row = table.observation(seat)
            seats_from_own = table.seats[place:] + table.seats[:place]
            parts = {name: row[part].tolist() for name, part in layout.items()}
            assert parts == parts_of(table.view(seat), seats_from_own)
