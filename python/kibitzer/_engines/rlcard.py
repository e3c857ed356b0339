"""RLCard's `doudizhu`."""

from collections import Counter
from typing import Any

from .move_list import MoveList, doudizhu_deal, require_finished


def read(env: Any) -> MoveList:
    if not hasattr(env, "game"):
        raise TypeError(f"pass RLCard's environment, not its {type(env).__name__}")
    if env.name != "doudizhu":
        raise ValueError(f"cannot record RLCard's {env.name}, only its doudizhu")
    # Before the first reset there is no such attribute.
    require_finished(getattr(env.game, "winner_id", None) is not None)

    played = env.game.round
    hands = [Counter(player.initial_hand) for player in env.game.players]
    # A joker has no rank, and the suit BJ or RJ.
    kitty = Counter(card.rank or card.suit[0] for card in played.dealer.deck[-3:])
    if not kitty <= hands[played.landlord_id]:
        kitty.clear()  # The hands were set by the user, and the deck says nothing about them.
    hands[played.landlord_id] -= kitty
    deal = doudizhu_deal(played.landlord_id, (hand.elements() for hand in hands), kitty.elements())
    # RLCard's payoffs are 1 for a win and 0 for a loss, so there are no scores to check.
    return MoveList("doudizhu", "rlcard", deal, [move for _, move in played.trace])
