"""DouZero's `Env`, and the `GameEnv` inside it that its evaluation uses directly."""

from collections.abc import Iterable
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

_POSITIONS = ("landlord", "landlord_down", "landlord_up")
_RANKS = dict(zip([*range(3, 15), 17, 20, 30], DOUDIZHU_RANKS, strict=True))


def read(env: Any) -> MoveList:
    game = getattr(env, "_env", env)
    if not hasattr(game, "game_over"):
        raise TypeError(f"pass DouZero's Env or GameEnv, not its {type(env).__name__}")
    require_finished(game.game_over)

    hands = (_ranks(game.played_cards[at] + game.info_sets[at].player_hand_cards) for at in _POSITIONS)
    utilities = (game.player_utility_dict[side] for side in ("landlord", "farmer", "farmer"))
    return MoveList(
        "doudizhu",
        "douzero",
        # DouZero strikes the kitty's cards off as they are played, so they stay in the landlord's 20.
        doudizhu_deal(0, hands, kitty=""),
        [_ranks(cards) or "pass" for cards in game.card_play_action_seq],
        scores_by_seat(DOUDIZHU_SEATS, (utility * 2**game.bomb_num for utility in utilities)),
        seat_aliases=dict(zip(_POSITIONS, DOUDIZHU_SEATS, strict=True)),
    )


def _ranks(cards: Iterable[int]) -> str:
    return in_rank_order(_RANKS[card] for card in cards)
