"""The page of `replay --html`, in a browser."""

import itertools
import json
import math

import pytest

from support import ROOT
from support.browser import (
    DOWN,
    END,
    ENTER,
    ESCAPE,
    HOME,
    LEFT,
    PAGE_DOWN,
    RIGHT,
    attributes,
    boxes,
    changed_data,
    every_game,
    find,
    is_on_screen,
    overflow,
    position,
    press,
    set_screen,
    step_to_the_scores,
    text,
    wait_until,
)

ILLEGAL = ROOT / "fixtures/illegal"


@pytest.fixture
def simulate(kibitzer):
    def play(game, *arguments):
        return json.loads(kibitzer("simulate", game, "-p", "greedy", "--seed", 1, "--log", "-", *arguments))

    return play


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
    wait_until(browser, lambda: position(browser)[0] >= 2)
    press(browser, " ")
    assert attributes(browser, ".controls .play", "aria-pressed") == ["false"]


@pytest.mark.parametrize("button", [".controls .first", ".controls .back"])
def test_space_plays_on_a_button_and_enter_presses_it(browser, simulate, replay, button):
    replay(simulate("bridge"))
    find(browser, button)[0].click()
    press(browser, RIGHT * 9 + " ")
    assert attributes(browser, ".controls .play", "aria-pressed") == ["true"]
    press(browser, " ")
    paused_at, _ = position(browser)
    assert paused_at > 9
    press(browser, ENTER)
    assert position(browser)[0] < paused_at


def test_keys_move_through_the_game_after_a_seat_is_picked(browser, simulate, replay):
    replay(simulate("bridge"))
    find(browser, "option[value=E]")[0].click()
    [menu] = find(browser, "select")
    for keys, step in [(RIGHT * 2, 2), (LEFT, 1), (END, 52), (HOME, 0), (PAGE_DOWN, 0), ("a", 0)]:
        menu.send_keys(keys)
        assert (menu.get_attribute("value"), position(browser)[0]) == ("E", step)
    assert len(find(browser, "[data-card]")) == 13
    menu.send_keys(DOWN)
    assert attributes(browser, "select:open", "value") == ["E"]
    menu.send_keys(ESCAPE)


@pytest.mark.parametrize(("seat", "in_address", "cards"), [("W", "W", 14), ("", "all", 52)])
def test_a_reload_keeps_the_move_and_the_view(browser, simulate, replay, seat, in_address, cards):
    replay(simulate("bridge"), "--seat", "N")
    find(browser, f"option[value='{seat}']")[0].click()
    press(browser, RIGHT)
    wait_until(browser, lambda: browser.current_url.endswith(f"#move=1&view={in_address}"))
    browser.refresh()
    assert position(browser) == (1, 52)
    assert attributes(browser, "select", "value") == [seat]
    assert len(find(browser, "[data-card]")) == cards


@pytest.mark.parametrize(("fields", "step"), [("move=999&view=P9", 52), ("move=x&view=", 0), ("%", 0)])
def test_a_wrong_address_shows_no_hidden_hand(browser, simulate, replay, fields, step):
    replay(simulate("bridge"), "--seat", "N")
    browser.get(f"{browser.current_url}?again#{fields}")
    assert position(browser) == (step, 52)
    assert attributes(browser, "select", "value") == ["N"]


def test_a_destroyed_viewer_is_gone_and_leaves_keys_alone(browser, simulate, replay):
    replay(simulate("beast"))
    script = """
        const { data } = await import("shared/data.js");
        const { showGame } = await import("viewer/viewer.js");
        const page = document.getElementById("page");
        showGame(page, data).destroy();
        const key = new KeyboardEvent("keydown", { key: "End", bubbles: true, cancelable: true });
        return [page.childElementCount, document.body.dispatchEvent(key)];
    """
    assert browser.execute_script(script) == [0, True]


def test_a_written_page_loads_nothing_from_outside_itself(browser, simulate, replay, tmp_path):
    (tmp_path / "beside.js").write_text("document.title = 'loaded'", encoding="utf-8")
    replay(simulate("beast"))
    script = """
        const script = Object.assign(document.createElement("script"), { src: "beside.js" });
        await new Promise((resolve) => {
            script.onload = script.onerror = resolve;
            document.body.append(script);
        });
    """
    browser.execute_script(script)
    assert browser.title.startswith("Beast chess")
    [refusal] = browser.get_log("browser")
    assert "Content Security Policy" in refusal["message"]


def test_markup_in_a_name_is_shown_as_text(browser, simulate, replay):
    record = simulate("bridge")
    record["players"]["N"] = "</script><b>x"
    replay(record)
    assert text(browser, "[data-seat=N] .player") == "</script><b>x"


@pytest.mark.parametrize("rule", sorted(path.stem for path in ILLEGAL.glob("*.jsonl")))
def test_an_illegal_record_opens_at_its_fault(browser, replay, rule):
    set_screen(browser, 360, 740)
    replay(illegal(rule))
    assert is_on_screen(browser, ".ending > :is(h3, p), .options code:first-child")
    assert rule in text(browser, ".ending h3")
    assert overflow(browser) == 0


def test_a_fault_is_marked_on_the_cards(browser, replay):
    replay(illegal("must_follow_suit"))
    assert attributes(browser, ".playing-card.attempt", "data-card") == ["S10"]
    assert attributes(browser, ".playing-card.legal", "data-card") == ["H9", "H8", "H5", "H1"]


def dou_dizhu_with_lead(cards, kind):
    """The landlord holds the 5 of Spades, Hearts and Clubs, but not of Diamonds."""
    record = illegal("does_not_beat")
    record["events"][5:7] = [{"type": "lead", "seat": "P3", "cards": cards, "kind": kind}]
    return record


def test_a_card_that_is_not_held_puts_no_cross_on_another_of_its_rank(browser, replay):
    replay(dou_dizhu_with_lead(["D5"], "solo"))
    assert "card_not_held" in text(browser, ".ending h3")
    assert find(browser, ".playing-card.attempt") == []
    assert "in a suit that is not held" in text(browser, ".options.attempt")


def test_a_wrong_kind_is_not_also_listed_as_legal(browser, replay):
    replay(dou_dizhu_with_lead(["S5"], "pair"))
    assert text(browser, ".options.attempt code") == "5"
    assert find(browser, ".legal") == []


def test_a_wrong_flipped_piece_is_not_also_listed_as_legal(browser, simulate, replay):
    record = simulate("beast")
    flip = record["events"][1]
    flip["piece"] = next(other for other in record["events"][2:] if other["type"] == "flip")["piece"]
    replay(record)
    assert len(find(browser, ".square.attempt")) == 1
    assert find(browser, ".legal") == []


def test_only_the_seat_at_fault_reads_what_it_held(browser, replay):
    replay(illegal("must_follow_suit"), "--seat", "N")
    for seat, is_shown in [("N", False), ("W", True), ("E", False), ("", True)]:
        find(browser, f"option[value='{seat}']")[0].click()
        [everything] = attributes(browser, ".viewer", "textContent")
        assert ("8 and 9 of Hearts" in everything) == is_shown
        assert bool(find(browser, ".legal")) == is_shown
        assert "must_follow_suit" in text(browser, ".ending h3")


def test_a_seat_does_not_read_the_cards_of_an_unsound_deal(browser, replay):
    replay(illegal("duplicate_card"), "--seat", "N")
    assert "would show hidden cards" in text(browser, ".ending p")


def test_a_seat_sees_no_heading_before_its_move(browser, simulate, replay):
    replay(simulate("contract-bridge"), "--seat", "S")
    assert text(browser, ".move-list h3") == ""
    press(browser, RIGHT)
    assert text(browser, ".move-list h3") == "AUCTION"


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


@pytest.mark.parametrize("seat", ["P1", "P2", "P3", "P4"])
def test_a_blind_seat_sees_no_card_until_it_looks(browser, simulate, replay, seat):
    record = simulate("zhajinhua")
    deal, *events = record["events"]
    replay(record, "--seat", seat)
    seen = []
    assert attributes(browser, "[data-card]", "data-card") == seen
    for event in (event for event in events if event["type"] not in ("out", "end")):
        press(browser, RIGHT)
        if event == {"type": "look", "seat": seat}:
            seen = deal["hands"][seat]
        assert attributes(browser, "[data-card]", "data-card") == seen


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


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (900, 650), (360, 740)])
@pytest.mark.parametrize(
    "game",
    [
        "bridge",
        "contract-bridge",
        "doudizhu --rules app",
        "beast",
        "zhajinhua --rule seats=2",
        "zhajinhua --rule seats=6",
    ],
)
def test_the_controls_and_the_caption_stay_on_the_screen(browser, simulate, replay, game, width, height):
    set_screen(browser, width, height)
    replay(simulate(*game.split()))
    for keys in (HOME, RIGHT * 3, RIGHT * 9, END):
        press(browser, keys)
        at, last = position(browser)
        assert is_on_screen(browser, ".felt, .controls, " + (".ending p" if at == last else ".now"))


def test_the_layout_does_not_depend_on_how_the_window_got_its_width(browser, simulate, replay):
    replay(simulate("zhajinhua", "--rule", "seats=2"))

    def room_for_words(earlier_width, width):
        for each in (earlier_width, width):
            set_screen(browser, each, 650)
            wait_until(browser, lambda each=each: browser.execute_script("return innerWidth") == each)
            [words] = boxes(browser, ".beside")
        return words["width"]

    for width in range(860, 920, 10):
        assert room_for_words(700, width) == room_for_words(1200, width), width


def test_a_long_name_can_be_read_on_a_phone(browser, simulate, replay):
    record = simulate("bridge")
    record["players"] |= {"W": "Maria Hollingsworth", "E": "exec:python3 bots/my_clever_bot.py --depth 3"}
    set_screen(browser, 360, 740)
    replay(record)
    [name] = find(browser, "[data-seat=W] .player")
    for extent in ("Width", "Height"):
        assert name.get_property(f"scroll{extent}") == name.get_property(f"client{extent}")
    assert record["players"]["E"] in text(browser, ".full-names")


def made_up_story(seat_count, **scene):
    """A game that the viewer has never heard of: three cards each, a round of calls, then a card each."""
    names = [f"P{number + 1}" for number in range(seat_count)]

    def step(calls, played):
        place = {"role": "", "standing": "10 chips", "hand": ["SA", "H7", "C2"], "played": played, "lost": []}
        plain = {"places": [place] * seat_count, "piles": [], "board": [], "facts": ["Pot 6"], "nearest": 0}
        return {"lines": ["Something happens"], "scene": plain | {"calls": calls} | scene}

    calls = [[name, "raise"] for name in names]
    return {
        "title": "Made up",
        "details": [],
        "seats": [{"name": name, "word": name, "player": "long" * 30} for name in names],
        "steps": [step([], []), step(calls, []), step(calls, ["DK"])],
        "ending": {"kind": "ended", "text": "The game is over", "scores": list(range(seat_count))},
    }


@pytest.fixture
def show_story(browser, simulate, replay):
    replay(simulate("bridge"))

    def show(story):
        with changed_data(browser) as data:
            data.update(story)

    return show


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize("seat_count", range(2, 7))
def test_two_to_six_seats_each_have_room(browser, show_story, seat_count, width):
    set_screen(browser, width)
    show_story(made_up_story(seat_count, piles=[{"name": "Stock", "cards": ["S3"] * 34, "open": False}]))
    for keys in (HOME, RIGHT, RIGHT):
        press(browser, keys)
        parts = boxes(browser, ".plate, .held, .pile, .middle")
        assert len(parts) == 2 * seat_count + 2
        assert not any(overlap(*pair) for pair in itertools.combinations(parts, 2))
        assert overflow(browser) == 0
    assert len(find(browser, ".laid [data-card]")) == seat_count


@pytest.mark.parametrize("is_clockwise", [True, False])
@pytest.mark.parametrize("seat_count", range(3, 7))
def test_the_seats_go_round_in_their_order_of_play(browser, show_story, seat_count, is_clockwise):
    show_story(made_up_story(seat_count, nearest=1, isClockwise=is_clockwise))
    [middle] = boxes(browser, ".middle")

    def clockwise_from_the_bottom(number):
        [seat] = boxes(browser, f".seat[data-seat=P{number}]")
        left = (middle["left"] + middle["right"]) - (seat["left"] + seat["right"])
        down = (seat["top"] + seat["bottom"]) - (middle["top"] + middle["bottom"])
        return math.atan2(round(left), down) % math.tau

    nearest, *others = sorted(range(1, seat_count + 1), key=clockwise_from_the_bottom)
    assert nearest == 2
    assert (others if is_clockwise else others[::-1]) == [*range(3, seat_count + 1), 1]


def test_each_card_of_a_long_play_shows_its_corner_on_a_phone(browser, show_story):
    set_screen(browser, 360, 740)
    story = made_up_story(3)
    story["steps"][-1]["scene"]["places"][0]["played"] = [rank for rank in "3456789TJQ" for _ in range(2)]
    show_story(story)
    press(browser, END)
    for side in ("left", "right", "near"):
        cards = boxes(browser, f".{side} .played .playing-card")
        assert len(cards) == 20
        for card, cover in itertools.combinations(cards, 2):
            is_beside = cover["left"] - card["left"] > card["width"] * 0.3
            is_below = cover["top"] - card["top"] > card["width"] * 0.6
            assert is_beside or is_below


def test_a_long_auction_keeps_its_heading(browser, show_story):
    set_screen(browser, 360, 740)
    story = made_up_story(4)
    story["steps"][1]["scene"]["calls"] *= 15
    show_story(story)
    press(browser, RIGHT)
    [calls] = boxes(browser, ".middle .calls")
    for part in boxes(browser, ".middle :is(th, .latest)"):
        assert calls["top"] - 1 <= part["top"] < part["bottom"] <= calls["bottom"] + 1


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize("seat_count", [4, 6])
def test_large_scores_stand_apart(browser, show_story, seat_count, width):
    set_screen(browser, width)
    story = made_up_story(seat_count)
    story["ending"]["scores"] = [-7600] * seat_count
    show_story(story)
    press(browser, END)
    [panel] = boxes(browser, ".ending")
    scores = boxes(browser, ".ending dd")
    assert all(score["right"] < panel["right"] for score in scores)
    for one, other in itertools.pairwise(scores):
        assert other["left"] - one["right"] > 15 or other["top"] >= one["bottom"]


def test_a_board_may_have_any_size_and_pieces_that_are_alike(browser, show_story):
    stone = ["white", "stone", True, False]
    show_story(made_up_story(3, board=[stone, None, None, None, None, stone], boardWidth=3))
    squares = attributes(browser, ".square", "aria-label")
    assert squares == [
        "a1: white stone",
        "b1: empty",
        "c1: empty",
        "a2: empty",
        "b2: empty",
        "c2: white stone",
    ]
    a1, *_, c2 = boxes(browser, ".square")
    assert boxes(browser, ".piece") == [a1, c2]
    assert len(find(browser, ".seat")) == 3


def test_the_pieces_on_show_are_those_of_each_step(browser, simulate, replay):
    replay(simulate("beast"))
    script = """
        const onShow = (selector, name) => [...document.querySelectorAll(selector)]
            .map((node) => `${node.getAttribute("style")} ${name(node)}`).sort();
        const pieceName = (piece) => `${piece.querySelector(".hint > text").textContent} ${
            piece.querySelector(".name").textContent}`;
        const squareName = (square) => square.getAttribute("aria-label").split(/[:,] /)[1];
        const buttons = [...document.querySelectorAll(".move-list button")];
        return [...buttons, ...buttons.toReversed()].map((button) => {
            button.click();
            const pieces = onShow(".piece:not(.gone)", pieceName);
            return [pieces, onShow(".square:not([aria-label$=empty])", squareName)];
        });
    """
    for pieces, squares in browser.execute_script(script):
        assert pieces == squares
