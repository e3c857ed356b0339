"""OpenSpiel's `dou_dizhu` and `bridge`."""

import re
from collections import Counter
from typing import Any

from .move_list import (
    DOUDIZHU_RANKS,
    DOUDIZHU_SEATS,
    MoveList,
    doudizhu_deal,
    in_rank_order,
    require_finished,
    scores_by_seat,
)

# Dou Dizhu's chance actions are the 51 places for the face-up card, and then the cards in this order.
_DEALT = 51
_DECK = DOUDIZHU_RANKS[:13] * 4 + "BR"

# Bridge's actions: the 52 cards, then the calls.
_BRIDGE_SEATS = "NESW"
_CARDS = [suit + rank for rank in "23456789TJQKA" for suit in "CDHS"]
_BIDS = [level + strain for level in "1234567" for strain in ("C", "D", "H", "S", "NT")]
_BRIDGE_MOVES = [*_CARDS, "pass", "X", "XX", *_BIDS]
# Ours, by the words in the state's text.
_VULNERABLE = {"None": "None", "N/S": "NS", "E/W": "EW", "All": "All"}


def read(state: Any) -> MoveList:
    if not hasattr(state, "is_terminal"):
        raise TypeError(f"pass OpenSpiel's state, not its {type(state).__name__}")
    name = state.get_game().get_type().short_name
    reader = {"dou_dizhu": _read_doudizhu, "bridge": _read_bridge}.get(name)
    if reader is None:
        raise ValueError(f"cannot record OpenSpiel's {name}, only its dou_dizhu and bridge")
    require_finished(state.is_terminal())
    return reader(state)


def _read_doudizhu(state: Any) -> MoveList:
    _face_up, *actions = state.history()
    dealt = [_DECK[action - _DEALT] for action in actions[:_DEALT]]
    kitty = Counter(_DECK) - Counter(dealt)
    return MoveList(
        "doudizhu",
        "openspiel",
        doudizhu_deal(_first_player(state), (dealt[seat::3] for seat in range(3)), kitty.elements()),
        [_doudizhu_move(state.action_to_string(0, action)) for action in actions[_DEALT:]],
        scores_by_seat(DOUDIZHU_SEATS, state.returns()),
    )


def _doudizhu_move(text: str) -> str:
    if text.startswith(("Pass", "Bid")):
        return text.lower()
    return in_rank_order(text.replace("(BWJ)", "B").replace("(CJ)", "R").replace("-", ""))


def _read_bridge(state: Any) -> MoveList:
    # The game's parameters are no guide: a tournament board has its own dealer and vulnerability,
    # and is played out even if the game asks for double-dummy results.
    history = state.history()
    dealt, actions = history[: len(_CARDS)], history[len(_CARDS) :]
    vulnerable = _find_in_text(state, r"Vul: (None|N/S|E/W|All)", "vulnerability")
    deal = {
        "dealer": _BRIDGE_SEATS[_first_player(state)],
        "vulnerable": _VULNERABLE[vulnerable],
        "hands": {seat: [_CARDS[card] for card in dealt[at::4]] for at, seat in enumerate(_BRIDGE_SEATS)},
    }
    moves: list[str | dict[str, str]] = [_BRIDGE_MOVES[action] for action in actions]
    has_contract = any(move in _BIDS for move in moves)
    was_played = any(move in _CARDS for move in moves)
    if has_contract and not was_played:
        tricks = _find_in_text(state, r"Declarer tricks: (\d+)", "double-dummy result")
        moves.append({"move": f"claim {tricks}", "note": "double-dummy result"})
    return MoveList("contract-bridge", None, deal, moves, scores_by_seat(_BRIDGE_SEATS, state.returns()))


def _first_player(state: Any) -> int:
    # Chance, which deals the cards, has a negative number.
    return next(int(step.player) for step in state.full_history() if step.player >= 0)


def _find_in_text(state: Any, pattern: str, what: str) -> str:
    """Read a fact that a finished state has only in its text."""
    found = re.search(pattern, str(state))
    if found is None:
        raise ValueError(f"this version of OpenSpiel does not tell the {what}")
    return found[1]
