"""What a person types and reads in `kibitzer play`, and what `replay --seat` keeps from a seat."""

import json
import os
import pty
import subprocess

import pytest

from support import ROOT

ILLEGAL = ROOT / "fixtures/illegal"
END_OF_INPUT = "\x04"
# With seed 1, North declares 1NT and East is to lead.
AUCTION = ["1NT", "pass", "pass", "pass"]
# With seed 1, these leave West one heart, and then lead a heart.
UNTIL_FORCED = ["H10", "H5", "H6", "H2", "H7", "H8"]


@pytest.fixture
def play(binary, kibitzer, tmp_path):
    """A function that types lines into a game of seed 1. It returns the screen, and the moves made."""

    def run(game, *lines, others="human", at_terminal=False):
        log = tmp_path / "game.jsonl"
        command = [binary, "play", game, "--seed", "1", "-p", others, "--log", log]
        typed = "".join(f"{line}\n" for line in lines)
        if at_terminal:
            keyboard, terminal = pty.openpty()
            with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal) as stdin:
                keys.write((typed + END_OF_INPUT).encode())
                screen = subprocess.check_output(command, stdin=stdin, encoding="utf-8", timeout=120)
        else:
            screen = subprocess.check_output(command, input=typed, encoding="utf-8")
        return screen, json.loads(kibitzer("convert", log, "--to", "moves", "-o", "-"))["moves"]

    return run


def test_a_trick_is_shown_in_the_order_played(play):
    screen, _ = play("bridge", "C9", "C6", "C12", "C11", "H6", "H11")
    assert "Last trick: East ♣9, South ♣6, West ♣12, North ♣11\n" in screen
    assert "Table: West ♥6, North ♥11\n" in screen


def test_an_auction_has_a_column_for_each_seat(play):
    screen, _ = play("contract-bridge", "1C", "pass", "1H", "1S", "2H")
    rows = [
        "  Calls: North  East   South  West",
        "         1C     pass   1H     1S",
        "         2H",
    ]
    assert "\n".join(rows) + "\n" in screen


def test_a_forced_move_plays_itself_at_a_terminal(play):
    screen, moves = play("bridge", *UNTIL_FORCED, "H4", at_terminal=True)
    assert moves == [*UNTIL_FORCED, "H13", "H4"]
    assert "West plays the 13 of Hearts." in screen


def test_piped_input_has_the_forced_moves_too(play):
    assert play("bridge", *UNTIL_FORCED)[1] == UNTIL_FORCED
    screen, moves = play("bridge", *UNTIL_FORCED, "H13", "H4")
    assert moves == [*UNTIL_FORCED, "H13", "H4"]
    assert "Not quite" not in screen


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("contract-bridge", ["p", "P"], ["pass", "pass"]),
        ("contract-bridge", [*AUCTION, "HJ", "k", "7"], [*AUCTION, "HJ", "HK", "H7"]),
        ("bridge", ["C9", "6"], ["C9", "C6"]),
        ("doudizhu", ["1", "p", "p", "3", "p"], ["bid 1", "pass", "pass", "3", "pass"]),
        ("beast", ["c1", "d1", "c1 d1", "b4", "d1 c1"], ["c1", "d1", "c1xd1", "b4", "d1-c1"]),
    ],
)
def test_shorthand_is_understood(play, game, typed, meant):
    assert play(game, *typed)[1] == meant


def test_a_bare_rank_is_not_guessed_at_on_lead(play):
    screen, moves = play("bridge", "9")
    assert moves == []
    assert "`9` is not a card" in screen


@pytest.mark.parametrize(
    ("game", "before", "typed", "answer"),
    [
        ("contract-bridge", [], "SA", "`SA` is a card, and the bidding is not over; pass, or make a bid"),
        ("contract-bridge", AUCTION, "2NT", "the bidding is over, so it is time to play a card"),
        ("doudizhu", [], "55", "the bidding is not over, so no cards can be played yet"),
    ],
)
def test_a_move_of_another_phase_is_answered_in_a_players_words(play, game, before, typed, answer):
    screen, moves = play(game, *before, typed)
    assert answer in screen
    assert moves == before


def test_beast_shows_its_ranking(play):
    screen, _ = play("beast")
    assert "elephant > lion > tiger > leopard > wolf > dog > cat > rat, but the rat beats the" in screen


def test_all_hands_are_shown_at_the_end(play):
    screen, _ = play("zhajinhua", "fold", others="greedy")
    during, after = screen.split("The deal\n")
    for hand in ("♣J ♦9 ♠2", "♦A ♣T ♣9", "♦T ♠8 ♦6", "♠T ♥6 ♣3"):
        assert hand in after
        assert hand not in during


def test_a_game_that_is_left_shows_no_other_hand(play):
    screen, _ = play("zhajinhua", "quit", others="greedy")
    assert "♦A" not in screen


@pytest.mark.parametrize("flags", [[], ["--seat", "W"]])
def test_a_fault_is_explained_to_those_who_see_the_hand(kibitzer, flags):
    told = kibitzer("replay", ILLEGAL / "must_follow_suit.jsonl", *flags, exits=(1,))
    assert "holds the 1, 5, 8 and 9 of Hearts" in told
    assert "legal: H1, H5, H8, H9" in told


def test_a_fault_shows_no_other_hand(kibitzer):
    told = kibitzer("replay", ILLEGAL / "must_follow_suit.jsonl", "--seat", "N", exits=(1,))
    assert "illegal[must_follow_suit]: the move S10 breaks a rule" in told
    assert "9 of Hearts" not in told
    assert "legal:" not in told


def test_a_fault_in_the_deal_shows_no_card(kibitzer):
    told = kibitzer("replay", ILLEGAL / "duplicate_card.jsonl", "--seat", "N", exits=(1,))
    assert "illegal[duplicate_card]: the deal breaks a rule; saying how would show hidden cards" in told


def test_a_fault_on_an_open_board_is_explained_to_both_seats(kibitzer):
    told = kibitzer("replay", ILLEGAL / "cannot_capture.jsonl", "--seat", "P2", exits=(1,))
    assert "the black wolf beats the red cat" in told
    assert "legal:" in told
