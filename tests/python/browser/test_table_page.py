"""The lobby and the live table of `kibitzer serve`, in a browser."""

import json
import re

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
    start_chromium,
    text,
)
from support.served import (
    ALONE,
    Person,
    ambitious,
    appearing,
    click,
    moves_of,
    play_out,
    tap,
    visible_point,
    wait_for,
)
from support.sight import assert_in_sight

TAB, UP = "\ue004", "\ue013"
# The landlord has four queens.
BOMB_SEED = 16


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


def is_in_order_within(some, moves):
    rest = iter(moves)
    return all(move in rest for move in some)


def assert_scores_on_show(person):
    shown = {
        seat.get_attribute("data-seat"): number(text(seat, ".points"))
        for seat in find(person.browser, ".seat")
    }
    assert shown == person.ask("/api/seat")["scores"]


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
    assert_in_sight(browser)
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

        assert find(browser, ".table-notice")
        first.press(".again")
        wait_for(lambda: text(browser, ".again") == "Waiting for Player 2")
        second.press(".again")
        second.make("fold")
        wait_for(lambda: "Player 2 folds" in text(browser, ".history"))
        assert "raises" not in text(browser, ".history")
        assert not find(browser, ".table-notice"), "another deal has a fresh seed"
        assert other_browser.get_log("browser") == []


@pytest.mark.parametrize(("game", "hidden"), [("doudizhu", "every hand"), ("beast", "every face-down piece")])
def test_everyone_at_a_seeded_table_is_told_what_its_opener_could_know(server, browser, game, hidden):
    for token in server.open_table(game, ["human"], seed=7):
        browser.get("about:blank")
        Person(server, browser, token)
        assert f"could work out {hidden}" in appearing(browser, ".table-notice").text
        assert_in_sight(browser)
        assert is_on_screen(browser, ".table-notice")


@pytest.mark.parametrize(("seats", "seed"), [(["human"], None), (ALONE, 7)])
def test_a_table_without_a_seed_or_without_guests_has_no_notice(sit, browser, seats, seed):
    sit("beast", seats, seed=seed)
    appearing(browser, ".live")
    assert find(browser, ".table-notice") == []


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
    assert [who.text for who in find(browser, ".seat-links b")] == ["Player 1", "Player 3, Ada"]
    browser.get(attributes(browser, ".seat-links input", "value")[1])
    assert appearing(browser, ".own[data-seat=P3] .who b").text == "Ada"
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


def test_a_hint_moves_no_button(sit, browser):
    person = sit("zhajinhua")
    person.await_choice()
    before = [button.rect for button in find(browser, ".tray [data-move]")]
    person.press(".ask-hint")
    appearing(browser, ".advice")
    assert [button.rect for button in find(browser, ".tray [data-move]")] == before != []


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
    assert "Player 1 chooses" in text(browser, ".decision")

    person.press(".to-table")
    assert "2 judged decisions" in text(browser, ".tray")
    person.press(".save-record")
    [saved] = wait_for(lambda: list(tmp_path.glob("*.jsonl")))
    assert json.loads(saved.read_text(encoding="utf-8")) == person.ask("/api/seat/record")


def test_a_name_stays_text(sit, browser):
    name = "</script><b>x"
    person = sit("zhajinhua", names=[name])
    assert appearing(browser, ".own .who b").text == name
    person.make("fold")
    person.press(".to-review")
    assert appearing(browser, ".reviewed [data-seat=P1] .who b").text == name
    assert "x" not in [bold.text for bold in find(browser, "b")]


@every_game
def test_the_table_and_its_controls_fit_the_screen(sit, browser, game):
    crowded = {"zhajinhua": {"seats": 6, "compare_from": 1}}
    person = sit(game, rules=crowded.get(game, {}), names=["Wolfeschlegelsteinhausen the Elder"])
    choose = ambitious()
    for _ in range(3):
        legal = person.await_choice()
        assert_in_sight(browser)
        if legal:
            person.make(choose(legal))


def test_a_hint_lists_the_best_moves_with_their_values(sit, browser):
    person = sit("beast")
    person.press(".ask-hint")
    appearing(browser, ".advice")
    advised = person.ask("/api/seat/hint")["moves"]
    assert attributes(browser, ".advice button", "data-advice") == [advice["move"] for advice in advised]
    values = [worth.text for worth in find(browser, ".advice small")]
    assert values == [f"{100 * advice['value']:.0f}% to win" for advice in advised]
    person.press(".advice button:nth-child(2)")
    assert attributes(browser, ".suggested", "aria-label")[0].startswith(advised[1]["move"])


@pytest.mark.parametrize("hints", [False, True])
def test_several_people_have_hints_only_if_all_are_told(sit, browser, hints):
    sit("beast", ["human"], seed=None, **({"hints": True} if hints else {})).await_choice()
    assert (
        bool(find(browser, ".ask-hint")) == hints == ("may ask for hints" in text(browser, ".table-notice"))
    )


def test_the_buttons_have_a_players_words(sit, browser):
    def labels():
        return attributes(browser, ".tray [data-move]", "aria-label")

    person = sit("doudizhu", ["human", "expert"], rules="app", names=["Ada"])
    person.await_choice()
    assert labels() == ["Pass", "Call"]
    assert {name.text for name in find(browser, ".who b")} == {"Ada", "Expert 2", "Expert 3"}
    while "times 2" not in (legal := person.await_choice()):
        person.make(legal[-1])
    assert labels() == ["No double", "Double", "Super double"]
    assert not re.search(r"P\d|@\d", text(browser, ".live"))


def test_zha_jin_hua_shows_prices_and_the_kind_of_a_hand_that_was_seen(sit, browser, kibitzer):
    person = sit("zhajinhua", rules={"base": 10})
    person.await_choice()
    assert "Call, pay 10" in attributes(browser, ".tray button", "aria-label")
    assert not find(browser, ".hand-kind")
    person.make("look")
    person.await_choice()
    assert {"Call, pay 20", "Raise to 3, pay 60"} < set(attributes(browser, ".tray button", "aria-label"))
    assert f" {text(browser, '.hand-kind')}\n" in kibitzer("hand", "--game", "zhajinhua", *person.hand())


def test_a_drag_picks_cards_and_a_second_puts_them_back(sit, browser):
    def drag(first, last):
        start, end = (
            visible_point(browser, find(browser, ".in-play [data-card]")[at]) for at in (first, last)
        )
        for kind, point in [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]:
            event = {"type": kind, "button": "left", "buttons": 1, "clickCount": 1, **point}
            browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        pressed = attributes(browser, ".in-play [data-card]", "aria-pressed")
        return [at for at, is_pressed in enumerate(pressed) if is_pressed == "true"]

    sit("doudizhu", rules="rlcard").await_choice()
    assert drag(6, 2) == [2, 3, 4, 5, 6]
    assert drag(3, 4) == [2, 5, 6]


def test_a_win_looks_unlike_a_loss_and_the_scores_add_up(sit, browser):
    person = sit("zhajinhua", ["human"], rules={"seats": 2})
    person.make("fold")
    assert appearing(browser, "[data-tone=lost] strong").text == "You lose \N{MINUS SIGN}1"
    assert find(browser, ".felt[data-result=lost]")
    other = person.tokens[1]
    person.press(".again")
    person.server.ask(other, "/api/seat/next", {})
    wait_for(lambda: person.ask("/api/seat")["games_played"] == 1)
    person.server.ask(
        other, "/api/seat/move", {"move": "fold", "version": person.ask("/api/seat")["version"]}
    )
    assert appearing(browser, "[data-tone=won] strong").text == "You win! +1"
    assert text(browser, ".table-titles p").startswith("0 after 2 deals")


def test_a_bomb_stands_out(sit, browser):
    person = sit("doudizhu", ["human"], rules="rlcard", seed=BOMB_SEED)
    person.make("QQQQ")
    assert len(find(browser, ".sensational .playing-card")) == 4
    assert not find(browser, ".sensation"), "motion is reduced"


def test_a_mistake_can_be_tried_again_against_the_expert(sit, browser):
    person = sit("doudizhu", rules="rlcard", seed=BOMB_SEED)
    hand = wait_for(person.hand)
    person.make("QQQQ")
    play_out(person, lambda legal: legal[-1])
    person.press(".to-review")
    appearing(browser, ".reviewed")
    press(browser, HOME)
    assert "trick 1" in text(browser, ".decision h3").lower()
    person.press(".try-again")
    assert "This is practice" in appearing(browser, ".table-notice").text
    assert person.hand() == hand
    assert {name.text for name in find(browser, ".who b")} == {"Player 1", "Expert 2", "Expert 3"}
    browser.back()
    appearing(browser, ".reviewed")
