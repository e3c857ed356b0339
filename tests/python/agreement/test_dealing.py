"""docs/reproducing-deals.md is enough to replay a seed. Keep this file true to the docs, not the source."""

import json

import pytest

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15
MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
DEAL, FIRST_SEAT = 1, 2

SEATS = "NESW"
BRIDGE_DECK = [f"{suit}{rank}" for suit in "CDHS" for rank in range(1, 14)]
ANIMALS = ("elephant", "lion", "tiger", "leopard", "wolf", "dog", "cat", "rat")
VULNERABLE = "None NS EW All   NS EW All None   EW All None NS   All None NS EW"

# About one card deal in a hundred rejects a part, so the runs together meet that case often.
GAMES = 200
every_seed = pytest.mark.parametrize("seed", [0, 42, 2**63, WORD - 1])
every_start = pytest.mark.parametrize("start", [0, 2**32 - GAMES // 2, WORD - GAMES])


def mix(x):
    x %= WORD
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB % WORD
    return x ^ (x >> 31)


def generator(seed, index, purpose):
    """Yields 16-bit parts without end."""
    run = mix(seed + GOLDEN)
    salt = purpose * GOLDEN
    low = mix(mix(run + index) + salt)
    state = (mix(run + salt + low) << 64) | low | 1
    while True:
        state = state * MULTIPLIER % 2**128
        x, turn = (state >> 64) ^ (state % WORD), state >> 122
        word = (x >> turn | x << (64 - turn)) % WORD
        yield from ((word >> shift) % 65536 for shift in (0, 16, 32, 48))


def draw(parts, n):
    while True:
        product = next(parts) * n
        if product % 65536 >= 65536 % n:
            return product >> 16


def deal(parts, deck, sizes):
    slots = [hand for hand, size in sizes.items() for _ in range(size)]
    hands = {hand: set() for hand in sizes}
    for card in deck:
        hands[slots.pop(draw(parts, len(slots)))].add(card)
    return hands


def take(parts, deck):
    k = draw(parts, len(deck))
    deck[k], deck[-1] = deck[-1], deck[k]
    return deck.pop()


def bridge_deal(parts, index):
    hands = deal(parts, BRIDGE_DECK, dict.fromkeys(SEATS, 13))
    return {"dealer": SEATS[index % 4], "leader": SEATS[(index + 1) % 4], "hands": hands}


def contract_bridge_deal(parts, index):
    deck = [suit + rank for suit in "CDHS" for rank in "23456789TJQKA"]
    hands = deal(parts, deck, dict.fromkeys(SEATS, 13))
    return {"dealer": SEATS[index % 4], "vulnerable": VULNERABLE.split()[index % 16], "hands": hands}


def doudizhu_deal(parts, index):
    deck = [suit + rank for rank in "3456789TJQKA2" for suit in "SHCD"] + ["B", "R"]
    hands = deal(parts, deck, {"P1": 17, "P2": 17, "P3": 17, "kitty": 3})
    kitty = hands.pop("kitty")
    return {"first": f"P{index % 3 + 1}", "hands": hands, "kitty": kitty}


def beast_deal(parts, _index):
    deck = [f"{colour}_{animal}" for colour in ("red", "black") for animal in ANIMALS]
    return {"board": [take(parts, deck) for _ in range(16)]}


def zhajinhua_deal(parts, index):
    deck = [suit + rank for suit in "CDHS" for rank in "23456789TJQKA"]
    hands = {seat: {take(parts, deck) for _ in range(3)} for seat in ("P1", "P2", "P3", "P4")}
    return {"first": f"P{index % 4 + 1}", "hands": hands}


DEALS = {
    "bridge": bridge_deal,
    "contract-bridge": contract_bridge_deal,
    "doudizhu": doudizhu_deal,
    "beast": beast_deal,
    "zhajinhua": zhajinhua_deal,
}


def bridge_play(seed, index):
    """Yields the events after the deal, with `random` in every seat."""
    dealt = bridge_deal(generator(seed, index, DEAL), index)
    hands, leader = dealt["hands"], dealt["leader"]
    parts = {seat: generator(seed, index, FIRST_SEAT + place) for place, seat in enumerate(SEATS)}
    scores = dict.fromkeys(SEATS, 0)
    for _ in range(13):
        led, contenders = None, []
        for step in range(4):
            seat = SEATS[(SEATS.index(leader) + step) % 4]
            held = sorted(hands[seat], key=BRIDGE_DECK.index)
            legal = [card for card in held if card[0] == led] or held
            card = legal[draw(parts[seat], len(legal))]
            hands[seat].remove(card)
            yield {"type": "play" if led else "lead", "seat": seat, "card": card}
            led = led or card[0]
            if card[0] == led:
                contenders.append((int(card[1:]), seat))
        _, leader = max(contenders)
        scores[leader] += 1
        yield {"type": "trick_win", "seat": leader}
    yield {"type": "end", "reason": "played", "scores": scores}


def simulated(kibitzer, game, seed, start):
    """Each game's index and events."""
    log = kibitzer("simulate", game, "--seed", seed, "--start", start, "-n", GAMES, "--log", "-")
    return zip(range(start, start + GAMES), (json.loads(x)["events"] for x in log.splitlines()), strict=True)


@every_seed
@every_start
@pytest.mark.parametrize("game", DEALS)
def test_deals(kibitzer, game, seed, start):
    for index, (logged, *_) in simulated(kibitzer, game, seed, start):
        if "hands" in logged:
            logged["hands"] = {seat: set(cards) for seat, cards in logged["hands"].items()}
        if "kitty" in logged:
            logged["kitty"] = set(logged["kitty"])
        assert logged == {"type": "deal", **DEALS[game](generator(seed, index, DEAL), index)}, index


@every_seed
@every_start
def test_random_games_of_bridge(kibitzer, seed, start):
    for index, events in simulated(kibitzer, "bridge", seed, start):
        assert events[1:] == list(bridge_play(seed, index)), index
