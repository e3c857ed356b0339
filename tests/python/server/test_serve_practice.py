"""Hints at a shared table, the running totals, and games of practice."""

import pytest

from support.serve_client import Seat, assert_refused, records_in


def practise(seat, event):
    answer = seat.ask("/practice", {"event": event})
    assert answer.status == 201, answer.text
    [token] = answer.body["tokens"].values()
    return Seat(seat.server, token)


@pytest.mark.parametrize(
    ("seats", "order", "has_hints"),
    [
        (["human", "greedy"], {}, True),
        (["human", "greedy"], {"hints": False}, False),
        (["human"], {}, False),
        (["human"], {"hints": True}, True),
    ],
)
def test_several_people_get_hints_only_if_the_opener_allowed_them(serve, seats, order, has_hints):
    people = serve().open("beast", *seats, **order)
    assert [person.get()["hints"] for person in people] == [has_hints] * len(people)
    assert people[0].ask("/hint").status == (200 if has_hints else 403)


def test_totals_add_up_the_games_of_a_table(serve):
    [seat] = serve().open("zhajinhua", "human", "greedy")
    expected = dict.fromkeys(["P1", "P2", "P3", "P4"], 0)
    for _ in range(3):
        state = seat.play_out()
        expected = {name: total + state["scores"][name] for name, total in expected.items()}
        assert state["totals"] == expected
        assert seat.ask("/next", {}).status == 200


@pytest.mark.parametrize("game", ["bridge", "doudizhu", "beast", "zhajinhua"])
def test_practice_starts_where_the_seat_stood_and_is_not_logged(serve, tmp_path, game):
    log = tmp_path / "games.jsonl"
    server = serve("--log", log)
    [seat] = server.open(game, "human", "greedy", seed=3, names=["Ada"])
    seen = {}
    while not (state := seat.wait())["over"]:
        seen[len(state["view"]["history"])] = (state["view"], state["legal"])
        assert_refused(seat.ask("/practice", {"event": 1}), 409, "not over")
        seat.move(state["legal"][-1], state["version"])
    decision = seat.get("/review")["review"]["moves"][-1]

    practice = practise(seat, decision["event"])
    state = practice.get("?story=0")
    assert (state["practice"], seat.get()["practice"]) == (True, False)
    assert (state["view"], state["legal"]) == seen[decision["step"] - 1]
    players = [other["player"].split("@")[0] for other in state["story"]["seats"]]
    assert players == ["Ada"] + ["expert"] * (len(players) - 1)
    practice.play_out()
    assert practice.get("/record")["meta"] == {"practice": True}
    assert practice.ask("/next", {}).status == 200
    assert practice.get()["view"] == state["view"]
    server.stop()
    assert len(records_in(log)) == 1


def test_a_seat_has_one_practice_table_and_only_for_its_own_decisions(serve):
    [seat] = serve().open("zhajinhua", "human", "greedy", seed=1)
    seat.play_out()
    for event in (0, 3, 10**9):
        assert_refused(seat.ask("/practice", {"event": event}), 400, "is no decision of P1")
    first = practise(seat, 1)
    first.play_out()
    second = practise(first, 1)
    third = practise(seat, 2)
    assert [table.ask("").status for table in (first, second, third)] == [401, 401, 200]
