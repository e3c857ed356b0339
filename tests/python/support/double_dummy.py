"""Comparing `solve` and `review` with DDS, the standard double-dummy solver, which endplay wraps.

Each `check_` function raises an AssertionError at the first difference, or else counts what it compared.
`run` is a function that runs kibitzer and returns its standard output.
"""

import csv
import io
import json
from collections import Counter
from dataclasses import dataclass

from endplay.dds import analyse_play, calc_dd_table, par, solve_board
from endplay.types import Card, Deal, Denom, Player, Vul

# In the order of endplay's enums.
SEATS = "NESW"
STRAINS = ("S", "H", "D", "C", "NT")
RANKS = "23456789TJQKA"
VULNERABLE = {"None": Vul.none, "NS": Vul.ns, "EW": Vul.ew, "All": Vul.both}
TRICKS = 13


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table)))


@dataclass
class Board:
    """A record of either bridge, with all its events."""

    record: dict

    @property
    def events(self):
        return self.record["events"]

    def card(self, name):
        # Simplified bridge numbers its ranks, from 1 for the lowest.
        is_numbered = self.record["game"] == "bridge"
        return Card(name[0] + RANKS[int(name[1:]) - 1] if is_numbered else name)

    def played(self):
        """The events that play a card, by their numbers."""
        return {number: event for number, event in enumerate(self.events) if "card" in event}

    def deal(self):
        deal = Deal()
        for seat, cards in self.events[0]["hands"].items():
            deal[player(seat)].extend(map(self.card, cards))
        return deal

    def before(self, number):
        """The position before an event. The board must have an opening lead."""
        deal = self.deal()
        contracts = [event["contract"] for event in self.events if event["type"] == "contract"]
        deal.trump = Denom(STRAINS.index(contracts[0][1:].rstrip("X"))) if contracts else Denom.nt
        deal.first = player(next(iter(self.played().values()))["seat"])
        for event in self.events[:number]:
            if "card" in event:
                deal.play(self.card(event["card"]))
        return deal

    def values_before(self, number):
        """Each legal card, with the tricks that its side then takes in all."""
        deal = self.before(number)
        winners = [event["seat"] for event in self.events[:number] if event["type"] == "trick_win"]
        won = sum(are_partners(player(seat), deal.curplayer) for seat in winners)
        return {str(card): won + to_come for card, to_come in solve_board(deal)}

    def cards(self):
        return [self.card(event["card"]) for event in self.played().values()]


def player(seat):
    return Player(SEATS.index(seat))


def are_partners(one, other):
    return one in (other, other.partner)


def boards_of(run, path):
    """The legal and partial records of a file that have a whole deal, by their places in it."""
    verdicts = rows_of(run("verify", path, "--csv", "-"))
    places = [int(row["record"]) for row in verdicts if row["verdict"] in ("legal", "partial")]
    records = run("convert", path, "--to", "events", "-o", "-").splitlines()
    return {place: Board(json.loads(record)) for place, record in zip(places, records, strict=True)}


def spelt(contract, table):
    # DDS leaves the double off a sacrifice that only one seat can make.
    doubled = "X" if table[contract.denom, contract.declarer] < contract.level + 6 else ""
    return f"{contract.level}{STRAINS[contract.denom]}{doubled}-{SEATS[contract.declarer]}"


def check_table(row, deal, dealer, vulnerable, table=None):
    """Compare one row of `solve --csv`. `table` is that of DDS, if it is known already."""
    table = table or calc_dd_table(deal)
    for strain in Denom:
        for declarer in Player:
            column = f"tricks_{SEATS[declarer]}_{STRAINS[strain]}"
            assert int(row[column]) == table[strain, declarer], f"{column} of {deal.to_pbn()}"
    theirs = par(table, VULNERABLE[vulnerable], player(dealer))
    place = f"{deal.to_pbn()}, dealer {dealer}, {vulnerable} vulnerable"
    assert int(row["par"]) == theirs.score, f"{place}: par is {theirs.score}, not {row['par']}"
    contracts = [spelt(contract, table) for contract in theirs] if theirs.score else ["pass"]
    assert row["par_contract"].split() == contracts, f"{place}: {contracts}, not {row['par_contract']}"


def check_tables(run, path):
    """Compare the 20 results and par of each deal of a file."""
    boards = boards_of(run, path)
    rows = {int(row["record"]): row for row in rows_of(run("solve", path, "--csv", "-"))}
    for place, board in boards.items():
        start = board.events[0]
        check_table(rows[place], board.deal(), start["dealer"], start["vulnerable"])
    return Counter(deals=len(boards))


def check_review(run, path):
    """Compare the value of each card and claim of a file."""
    rows = {}
    for row in rows_of(run("review", path, "--csv", "-")):
        rows.setdefault(int(row["record"]), {})[int(row["event"])] = row
    compared = Counter()
    for place, board in boards_of(run, path).items():
        if board.played():
            compared += _check_play(board, rows.get(place, {}), f"{path}, record {place}")
        else:
            assert place not in rows, f"{path}, record {place} has rows but no play"
    return compared


def _check_play(board, rows, place):
    deal = board.before(0)
    declarer = deal.first.rho
    along = list(analyse_play(deal, board.cards()))

    def value(seat, cards_played):
        # DDS leaves out the last trick, which has no choice.
        tricks = along[min(cards_played, len(along) - 1)]
        return tricks if are_partners(player(seat), declarer) else TRICKS - tricks

    compared = Counter(boards=1)
    cards_played = 0
    for number, event in enumerate(board.events):
        where = f"{place}, event {number}"
        if event["type"] == "claim":
            row = rows.pop(number)
            _check_values(row, event["tricks"], value(SEATS[declarer], cards_played), where)
            compared["claims"] += 1
        elif "card" in event:
            if len(deal.legal_moves()) > 1:
                row = rows.pop(number)
                seat = event["seat"]
                assert (row["seat"], row["move"]) == (seat, event["card"]), where
                _check_values(row, value(seat, cards_played + 1), value(seat, cards_played), where)
                _check_best(board, row, where)
                compared.update(cards=1, mistakes=int(row["cost"] != "0"))
            deal.play(board.card(event["card"]))
            cards_played += 1
    assert not rows, f"{place}: events {list(rows)} have rows but no choice"
    return compared


def _check_values(row, value, best_value, where):
    ours = tuple(int(row[column]) for column in ("value", "best_value", "cost"))
    theirs = (value, best_value, best_value - value)
    assert ours == theirs, f"{where}: value, best value and cost are {theirs}, not {ours}"


def _check_best(board, row, where):
    if row["cost"] == "0":
        assert row["best"] == row["move"], f"{where}: nothing is better than {row['move']}"
    else:
        reached = board.values_before(int(row["event"]))[str(board.card(row["best"]))]
        assert reached == int(row["best_value"]), f"{where}: {row['best']} takes {reached} tricks"


def check_position(run, path, place, board, number):
    """Compare the value of each legal card before an event."""
    rows = rows_of(run("solve", path, "--record", place, "--at", number, "--csv", "-"))
    ours = {str(board.card(row["move"])): int(row["value"]) for row in rows}
    assert ours == board.values_before(number), f"{path}, record {place}, event {number}"
    return Counter(positions=1)
