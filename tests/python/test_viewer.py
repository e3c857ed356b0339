"""The page of `replay --html`, in a browser."""

import json
import time
from pathlib import Path

import pytest
from browser import (
    END,
    HOME,
    LEFT,
    RIGHT,
    attributes,
    every_game,
    find,
    overflow,
    position,
    press,
    set_screen,
    step_to_the_scores,
    text,
)

ILLEGAL = Path(__file__).resolve().parents[2] / "fixtures/illegal"


@pytest.fixture
def simulate(kibitzer):
    return lambda game: json.loads(kibitzer("simulate", game, "-p", "greedy", "--seed", 1, "--log", "-"))


@pytest.fixture
def replay(kibitzer, browser, tmp_path):
    """A function that opens a record's page."""

    def show(record, *arguments):
        log, page = tmp_path / "game.jsonl", tmp_path / "game.html"
        log.write_text(json.dumps(record) + "\n", encoding="utf-8")
        kibitzer("replay", log, "--html", page, *arguments, exits=(0, 1))
        browser.get(page.as_uri())

    return show


def illegal(rule):
    return json.loads((ILLEGAL / f"{rule}.jsonl").read_text(encoding="utf-8"))


@every_game
def test_stepping_to_the_end_shows_the_scores_of_the_log(browser, simulate, replay, game):
    record = simulate(game)
    replay(record)
    assert step_to_the_scores(browser) == record["events"][-1]["scores"]


def test_keys_clicks_and_swipes_move_through_the_game(browser, simulate, replay):
    replay(simulate("bridge"))
    press(browser, END + LEFT)
    assert position(browser) == (51, 52)
    press(browser, HOME + LEFT)
    assert position(browser) == (0, 52)
    find(browser, ".move-list button")[5].click()
    find(browser, ".controls .next").pop().click()
    assert position(browser) == (6, 52)
    for kind, points in [("Start", [500]), ("Move", [420]), ("Move", [340]), ("End", [])]:
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 300} for x in points]}
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
    assert position(browser) == (7, 52)


def test_space_plays_and_pauses(browser, simulate, replay):
    replay(simulate("bridge"))
    press(browser, " ")
    deadline = time.monotonic() + 20
    while position(browser)[0] < 2:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    press(browser, " ")
    assert attributes(browser, ".controls .play", "aria-pressed") == ["false"]


def test_a_destroyed_viewer_is_gone_and_leaves_keys_alone(browser, simulate, replay):
    replay(simulate("beast"))
    script = """
        showGame(page, data).destroy();
        const key = new KeyboardEvent("keydown", { key: "End", bubbles: true, cancelable: true });
        return [page.childElementCount, document.body.dispatchEvent(key)];
    """
    assert browser.execute_script(script) == [0, True]


def test_markup_in_a_name_is_shown_as_text(browser, simulate, replay):
    record = simulate("bridge")
    record["players"]["N"] = "</script><b>x"
    replay(record)
    assert text(browser, "[data-seat=N] .player") == "</script><b>x"


@pytest.mark.parametrize("rule", sorted(path.stem for path in ILLEGAL.glob("*.jsonl")))
def test_an_illegal_record_opens_at_its_fault(browser, replay, rule):
    set_screen(browser, 360)
    replay(illegal(rule))
    assert rule in text(browser, ".ending h3")
    assert overflow(browser) == 0


def test_a_fault_is_marked_on_the_cards(browser, replay):
    replay(illegal("must_follow_suit"))
    assert attributes(browser, ".playing-card.attempt", "data-card") == ["S10"]
    assert attributes(browser, ".playing-card.legal", "data-card") == ["H9", "H8", "H5", "H1"]


def test_a_fault_is_marked_on_the_squares(browser, replay):
    replay(illegal("not_face_down"))
    assert attributes(browser, ".square.attempt", "aria-label") == ["d1: red elephant, attempted"]
    assert len(find(browser, ".square .legal")) == 15


def test_a_seat_sees_its_own_hand_and_then_the_dummy(browser, simulate, replay):
    record = simulate("contract-bridge")
    hands = record["events"][0]["hands"]
    replay(record, "--seat", "S")
    assert attributes(browser, "[data-card]", "data-card") == hands["S"]
    assert [button.text for button in find(browser, ".move-list .ahead")[:2]] == ["Move 1", "Move 2"]
    press(browser, RIGHT * 8)  # Seven calls and the opening lead.
    assert set(attributes(browser, ".held [data-card]", "data-card")) == {*hands["S"], *hands["E"]}
    find(browser, "option")[0].click()
    assert len(find(browser, "[data-card]")) == 52


def test_a_seat_has_no_hint_of_face_down_pieces(browser, simulate, replay):
    replay(simulate("beast"), "--seat", "P1")
    assert {label[4:] for label in attributes(browser, ".square", "aria-label")} == {"face down"}
    assert {hint.value_of_css_property("display") for hint in find(browser, ".hint")} == {"none"}


@pytest.mark.parametrize(("view", "shown"), [((), True), (("--seat", "E"), True), (("--seat", "N"), False)])
def test_a_note_is_hidden_from_other_seats(browser, simulate, replay, view, shown):
    record = simulate("bridge")
    record["events"][1]["note"] = "top of my suit"
    replay(record, *view)
    press(browser, RIGHT)
    assert ("top of my suit" in text(browser, "[aria-live]")) == shown


@every_game
def test_a_phone_needs_no_sideways_scrolling(browser, simulate, replay, game):
    record = simulate(game)
    record["players"] = dict.fromkeys(record["players"], "long" * 30)
    set_screen(browser, 360)
    replay(record)
    for keys in (HOME, RIGHT * 3, RIGHT * 9, END):
        press(browser, keys)
        assert overflow(browser) == 0
