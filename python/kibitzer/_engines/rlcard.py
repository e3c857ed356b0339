"""RLCard's `doudizhu`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .move_list import MoveList, doudizhu_deal, require_finished

_HAND_SIZE = 17


def read(env: Any) -> MoveList:
    if not hasattr(env, "game"):
        raise TypeError(f"pass RLCard's environment, not its {type(env).__name__}")
    if env.name != "doudizhu":
        raise ValueError(f"cannot record RLCard's {env.name}, only its doudizhu")
    # Before the first reset there is no such attribute.
    require_finished(getattr(env.game, "winner_id", None) is not None)

    played = env.game.round
    # A player's `initial_hand` is stale if the user has set the hands.
    hands = [_ranks(player.current_hand) for player in env.game.players]
    for seat, move in played.trace:
        if move != "pass":
            hands[seat].update(move)
    kitty = _kitty(played.dealer.deck, played.landlord_id, hands[played.landlord_id])
    hands[played.landlord_id] -= kitty
    deal = doudizhu_deal(played.landlord_id, (hand.elements() for hand in hands), kitty.elements())
    # RLCard's payoffs are 1 for a win and 0 for a loss, so there are no scores to check.
    return MoveList("doudizhu", "rlcard", deal, [move for _, move in played.trace])


def _kitty(deck: list[Any], landlord: int, landlord_hand: Counter[str]) -> Counter[str]:
    """The deck's last three cards, or none if the landlord's hand did not come from the deck."""
    start = landlord * _HAND_SIZE
    dealt = _ranks(deck[start : start + _HAND_SIZE])
    kitty = _ranks(deck[-3:])
    return kitty if dealt + kitty == landlord_hand else Counter()


def _ranks(cards: Iterable[Any]) -> Counter[str]:
    # A joker has no rank, and the suit BJ or RJ.
    return Counter(card.rank or card.suit[0] for card in cards)
