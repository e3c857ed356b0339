"""The lobby and the live table of `kibitzer serve`, in a browser."""

import json
import random

import pytest

from support.browser import (
    DOWN,
    ENTER,
    HOME,
    RIGHT,
    attributes,
    every_game,
    find,
    is_on_screen,
    number,
    press,
    set_screen,
    start_chromium,
    text,
)
from support.served import Person, appearing, click, tap, wait_for

TAB, UP = "\ue004", "\ue013"
ALONE = ["human", "greedy"]
SCREENS = [(360, 740), (1366, 650)]
# What sticks out of the screen, or lies under something else.
MISFITS = """
const root = document.documentElement;
const misfits = root.scrollWidth > innerWidth || root.scrollHeight > innerHeight ? ["the page scrolls"] : [];
const felt = document.querySelector(".felt").getBoundingClientRect();
for (const node of document.querySelectorAll(".felt :is(.playing-card, .plate, .board)")) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const isOutside = left < felt.left || right > felt.right || top < felt.top || bottom > felt.bottom;
  if (isOutside) misfits.push(node.className);
}
for (const node of document.querySelectorAll(".tray button, .own .playing-card")) {
  const { x, y, width, height } = node.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width * 0.2, y + height * 0.2);
  if (!(node.closest(".held") ?? node).contains(onTop)) misfits.push(node.outerHTML.slice(0, 80));
}
return misfits;
"""


@pytest.fixture
def sit(server, browser):
    """A function that opens a table, and seats its first person."""

    def at_new_table(game, seats=ALONE, press=click, **order):
        return Person(server, browser, server.open_table(game, seats, **order)[0], press)

    return at_new_table


@pytest.fixture
def verified(kibitzer, tmp_path):
    """A function that checks the record of a person's finished game, and returns it."""

    def record_of(person):
        record = person.ask("/api/seat/record")
        log = tmp_path / "game.jsonl"
        log.write_text(json.dumps(record) + "\n", encoding="utf-8")
        kibitzer("verify", log)
        return record

    return record_of


def ambitious(seed=1):
    """Chooses by chance, but bids high so as to play dummy or the landlord, and never folds."""
    chance = random.Random(seed)

    def choose(legal):
        highest = [move for move in legal if move in ("7NT", "bid 3")]
        return chance.choice(highest or [move for move in legal if move != "fold"])

    return choose


def play_out(person, choose):
    """Play to the end, and return the moves that were chosen."""
    made = []
    while legal := person.await_choice():
        made.append(choose(legal))
        person.make(made[-1])
    return made


def moves_of(person, *seats):
    steps = person.ask("/api/seat?story=0")["story"]["steps"]
    return [step["move"] for step in steps if step["seat"] in seats]


def is_in_order_within(some, moves):
    rest = iter(moves)
    return all(move in rest for move in some)


def assert_scores_on_show(person):
    shown = {
        seat.get_attribute("data-seat"): number(text(seat, ".points"))
        for seat in find(person.browser, ".seat")
    }
    assert shown == person.ask("/api/seat")["scores"]


def assert_fits(browser):
    for screen in SCREENS:
        set_screen(browser, *screen)
        # The page hears of its new size only with the next frame.
        browser.execute_async_script("requestAnimationFrame(arguments[0])")
        assert browser.execute_script(MISFITS) == [], screen


def take_refusal(browser):
    """Return what the page says of a refused move, which the browser's console notes too."""
    said = appearing(browser, "[data-tone=problem] .prompt").text
    [entry] = browser.get_log("browser")
    assert "422" in entry["message"]
    return said


def choose_option(browser, name, value):
    find(browser, f"[name={name}] [value={value}]")[0].click()


@every_game
def test_a_whole_game_is_played_by_clicks(sit, browser, verified, game):
    person = sit(game)
    made = play_out(person, ambitious())
    own_seats = ("N", "S") if game == "contract-bridge" else ("N", "P1")
    assert made
    assert is_in_order_within(made, moves_of(person, *own_seats))
    assert_scores_on_show(person)
    assert not find(browser, ".playing-card.down")
    assert_fits(browser)
    verified(person)
    if game == "contract-bridge":
        assert set(made) & set(moves_of(person, "S")) - {"pass"}, "no card of dummy's was chosen"


def test_a_whole_game_is_played_by_keyboard_alone(sit, browser, verified):
    def focused(selector):
        return browser.execute_script("return document.activeElement.matches(arguments[0])", selector)

    def walk_to(selector, key):
        for _ in range(20):
            if focused(selector):
                return
            press(browser, key)
        pytest.fail(f"the keys do not reach {selector}")

    def press_by_keys(_, element):
        if card := element.get_attribute("data-card"):
            press(browser, HOME)
            walk_to(f"[data-card={card}]", RIGHT)
        elif move := element.get_attribute("data-move"):
            walk_to(f"[data-move='{move}']", TAB)
        else:
            walk_to(".play-picked", TAB)
        press(browser, ENTER)

    person = sit("doudizhu", press=press_by_keys)
    made = play_out(person, lambda legal: max(reversed(legal), key=lambda move: move != "pass" and len(move)))
    assert is_in_order_within(made, moves_of(person, "P1"))
    verified(person)
    assert focused(".to-review")


def test_the_arrow_keys_move_about_the_board(sit, browser):
    person = sit("beast")
    person.await_choice()
    press(browser, UP + UP + RIGHT + DOWN + ENTER)
    assert wait_for(lambda: moves_of(person, "P1")) == ["b2"]


def test_a_tapped_piece_turns_over(sit, browser):
    person = sit("beast", ["human", "human"], press=tap)
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    browser.execute_script(
        "window.moving = []; addEventListener('transitionrun', ({ target }) => moving.push(target))"
    )
    person.make("b2")
    moving = wait_for(lambda: browser.execute_script("return moving"))
    assert moving == find(browser, ".piece:not(.down, .gone) .sides")


def test_the_moves_of_others_are_shown_one_at_a_time(sit, browser):
    person = sit("zhajinhua")
    person.await_choice()
    find(browser, ".history [value=fast]")[0].click()
    browser.execute_script("""
        window.listed = new Set();
        const list = document.querySelector(".move-list");
        const count = () => listed.add(list.querySelectorAll("p").length);
        new MutationObserver(count).observe(list, { childList: true });
    """)
    person.make("call")
    person.await_choice()
    last = len(find(browser, ".move-list p"))
    assert last >= 5
    assert browser.execute_script("localStorage.clear(); return [...listed]") == list(range(2, last + 1))


def test_a_piece_shows_where_it_can_go(sit, browser):
    person = sit("beast")
    while not (steps := [move for move in person.await_choice() if len(move) > 2]):
        person.make(person.await_choice()[0])
    origin = steps[0][:2]
    person.press(f".square[aria-label^={origin}]")
    targets = {label[:2] for label in attributes(browser, ".target", "aria-label")}
    assert targets == {step[3:] for step in steps if step.startswith(origin)}


def test_two_browsers_share_a_table_and_one_reloads(server, browser, verified):
    tokens = server.open_table("zhajinhua", ["human"], rules={"seats": 2, "rounds": 2})
    with start_chromium() as other_browser:
        first, second = Person(server, browser, tokens[0]), Person(server, other_browser, tokens[1])
        first.make("look")
        first.make("raise 2")
        hand = first.hand()
        assert len(hand) == 3
        second.await_choice()
        assert not find(other_browser, "[data-card]")

        browser.refresh()
        assert wait_for(first.hand) == hand
        assert "raises to 2" in text(browser, ".move-list")
        for person in (second, first, second):
            person.make("call")
        for person in (first, second):
            assert person.await_choice() == []
            assert_scores_on_show(person)
        assert verified(first) == verified(second)

        assert find(browser, ".seed-notice")
        first.press(".again")
        wait_for(lambda: text(browser, ".again") == "Waiting for P2")
        second.press(".again")
        second.make("fold")
        wait_for(lambda: "P2 folds" in text(browser, ".history"))
        assert "raises" not in text(browser, ".history")
        assert not find(browser, ".seed-notice"), "another deal has a fresh seed"
        assert other_browser.get_log("browser") == []


@pytest.mark.parametrize(("game", "hidden"), [("doudizhu", "every hand"), ("beast", "every face-down piece")])
def test_everyone_at_a_seeded_table_is_told_what_its_opener_could_know(server, browser, game, hidden):
    for token in server.open_table(game, ["human"], seed=7):
        browser.get("about:blank")
        Person(server, browser, token)
        assert f"could work out {hidden}" in appearing(browser, ".seed-notice").text
        assert_fits(browser)
        assert is_on_screen(browser, ".seed-notice")


@pytest.mark.parametrize(("seats", "seed"), [(["human"], None), (ALONE, 7)])
def test_a_table_without_a_seed_or_without_guests_has_no_notice(sit, browser, seats, seed):
    sit("beast", seats, seed=seed)
    appearing(browser, ".live")
    assert find(browser, ".seed-notice") == []


def test_a_lost_connection_costs_nothing(sit, browser):
    def set_offline(offline):
        conditions = {"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        browser.execute_cdp_cmd("Network.emulateNetworkConditions", conditions)

    person = sit("zhajinhua")
    person.await_choice()
    browser.execute_cdp_cmd("Network.enable", {})
    set_offline(True)
    try:
        person.enter("look")
        assert "cannot be reached" in appearing(browser, "[data-tone=problem] .prompt").text
        # The same seat moves from elsewhere, which ends any request that was still waiting.
        version = person.ask("/api/seat")["version"]
        person.server.ask(person.token, "/api/seat/move", {"move": "look", "version": version})
        wait_for(lambda: text(browser, ".connection"))
    finally:
        set_offline(False)
    wait_for(lambda: not text(browser, ".connection"))
    person.make("fold")
    assert moves_of(person, "P1") == ["look", "fold"]
    assert all("DISCONNECTED" in entry["message"] for entry in browser.get_log("browser"))


def test_play_in_the_lobby_leads_straight_to_a_table(server, browser):
    browser.get(server.lobby)
    click(browser, appearing(browser, ".start"))
    appearing(browser, ".live")
    assert len(find(browser, ".own [data-card]")) == 13
    assert attributes(browser, ".live header a", "href") == [server.lobby]


def test_the_lobby_sets_the_rules_and_gives_a_link_for_each_person(server, browser):
    browser.get(server.lobby)
    click(browser, appearing(browser, "[data-game=doudizhu]"))
    choose_option(browser, "preset", "app")
    choose_option(browser, "player-P3", "human")
    find(browser, "[name=name-P3]")[0].send_keys("Ada")
    click(browser, appearing(browser, ".start"))
    appearing(browser, ".seat-links")

    browser.refresh()
    appearing(browser, ".seat-links")
    assert [who.text for who in find(browser, ".seat-links b")] == ["P1", "P3, Ada"]
    browser.get(attributes(browser, ".seat-links input", "value")[1])
    assert appearing(browser, ".own[data-seat=P3] .player").text == "Ada"
    assert "app rules" in text(browser, ".table-titles")


def test_the_lobby_says_what_is_wrong(server, browser):
    browser.get(server.lobby)
    appearing(browser, "[name=seed]").send_keys("soon" + ENTER)
    assert "`soon`" in wait_for(lambda: text(browser, ".problem"))
    browser.get(f"{server.origin}/table#mistyped")
    assert "not open" in appearing(browser, ".dead-end").text
    assert len(browser.get_log("browser")) == 2


def test_a_refused_move_says_why(sit, browser):
    person = sit("bridge")
    legal = person.await_choice()
    assert sorted(attributes(browser, ".playable", "data-card")) == sorted(legal)
    person.press(".in-play .playing-card:not(.playable)")
    assert "but holds the" in take_refusal(browser)
    person.make(legal[0])
    assert moves_of(person, "N") == [legal[0]]


def test_a_hint_points_at_a_move_and_does_not_make_it(sit, browser):
    person = sit("zhajinhua")
    person.press(".ask-hint")
    assert appearing(browser, ".suggested").get_attribute("data-move") == person.ask("/api/seat/hint")["move"]
    assert moves_of(person, "P1") == []


def test_a_verb_with_many_choices_has_a_menu(sit, browser):
    person = sit("zhajinhua", rules={"max_stake": 50})
    appearing(browser, ".tray [value='raise 37']").click()
    person.press(".tray button:has(+ select)")
    assert wait_for(lambda: moves_of(person, "P1")) == ["raise 37"]


def test_the_rules_are_at_hand(sit, browser):
    person = sit("beast")
    person.press(".to-rules")
    person.press(".rules summary")
    assert "16 pieces start shuffled" in text(browser, ".rules details")


def test_the_end_has_the_review_and_the_record(sit, browser, tmp_path):
    browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    person = sit("zhajinhua")
    person.make("look")
    person.make("fold")
    person.press(".to-review")
    appearing(browser, ".reviewed")
    assert "2 judged decisions" in text(browser, ".review-summary")
    assert "P1 chooses" in text(browser, ".decision")

    person.press(".to-table")
    assert "2 judged decisions" in text(browser, ".tray")
    person.press(".save-record")
    [saved] = wait_for(lambda: list(tmp_path.glob("*.jsonl")))
    assert json.loads(saved.read_text(encoding="utf-8")) == person.ask("/api/seat/record")


def test_a_name_stays_text(sit, browser):
    name = "</script><b>x"
    person = sit("zhajinhua", names=[name])
    assert appearing(browser, ".own .player").text == name
    person.make("fold")
    person.press(".to-review")
    assert appearing(browser, ".reviewed [data-seat=P1] .player").text == name
    assert "x" not in [bold.text for bold in find(browser, "b")]


@every_game
def test_the_table_and_its_controls_fit_the_screen(sit, browser, game):
    crowded = {"zhajinhua": {"seats": 6, "compare_from": 1}}
    person = sit(game, rules=crowded.get(game, {}), names=["Wolfeschlegelsteinhausen the Elder"])
    choose = ambitious()
    for _ in range(3):
        legal = person.await_choice()
        assert_fits(browser)
        if legal:
            person.make(choose(legal))
