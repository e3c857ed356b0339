"""What every engine's game is turned into."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

DOUDIZHU_SEATS = ("P1", "P2", "P3")
DOUDIZHU_RANKS = "3456789TJQKA2BR"


@dataclass(frozen=True)
class MoveList:
    game: str
    preset: str | None
    deal: Mapping[str, Any]
    moves: Sequence[str | Mapping[str, str]]
    # The engine's own, so that the referee checks them.
    scores: Mapping[str, float] | None = None
    # The engine's names for the seats.
    seat_aliases: Mapping[str, str] = field(default_factory=dict)


def require_finished(is_over: bool) -> None:
    if not is_over:
        raise ValueError("the game is not finished; record it after its last move and before any reset")


def in_rank_order(ranks: Iterable[str]) -> str:
    return "".join(sorted(ranks, key=DOUDIZHU_RANKS.index))


def doudizhu_deal(first: int, hands: Iterable[Iterable[str]], kitty: Iterable[str]) -> dict[str, Any]:
    return {
        "first": DOUDIZHU_SEATS[first],
        "hands": dict(zip(DOUDIZHU_SEATS, map(in_rank_order, hands), strict=True)),
        "kitty": in_rank_order(kitty) or [],
    }


def scores_by_seat(seats: Iterable[str], scores: Iterable[float]) -> dict[str, float]:
    return {seat: round(score) for seat, score in zip(seats, scores, strict=True)}
