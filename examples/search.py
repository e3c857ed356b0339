"""A search that sees no hidden card, against `greedy` at simplified bridge: python examples/search.py 100"""

import sys

from kibitzer import Table

GUESSES = 20
OUR_SIDE = ("N", "S")


def played_out(table: Table) -> int:
    """Let `greedy` finish the game, and return the tricks of our side."""
    while (scores := table.scores) is None:
        table.play(table.ask("greedy"))
    return sum(scores[seat] for seat in OUR_SIDE)


def search(table: Table, seat: str) -> str:
    """Try each move on the same guesses at the hidden cards, and return the one that takes most tricks."""
    guesses = [table.sample(seat, seed=seed) for seed in range(GUESSES)]

    def tricks(move: str) -> int:
        games = [guess.copy() for guess in guesses]
        for game in games:
            game.play(move)
        return sum(map(played_out, games))

    return max(table.legal(), key=tricks)


deals = int(sys.argv[1]) if len(sys.argv) > 1 else 100
gain = 0
for index in range(deals):
    table = Table("bridge", seed=1, index=index)
    gain -= played_out(table.copy())
    while (seat := table.to_act) is not None:
        table.play(search(table, seat) if seat in OUR_SIDE else table.ask("greedy"))
    gain += played_out(table)
print(f"The search took {gain / deals:+.2f} tricks a deal more than greedy did with the same cards.")
