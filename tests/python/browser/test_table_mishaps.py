"""What can go wrong at a served table: slips, a quiet network, many tabs, and the Back button."""

import shlex
import sys

import pytest

from support import ROOT
from support.browser import attributes, find, text
from support.served import (
    Person,
    Server,
    appearing,
    click,
    click_at,
    moves_of,
    tap,
    visible_point,
    wait_for,
)
from support.stalling import stalling_proxy

HANGING_BOT = "slow=" + shlex.join([sys.executable, str(ROOT / "tests/bots/faulty.py"), "hang"])


def move_by_request(server, token, move):
    version = server.ask(token, "/api/seat")["version"]
    server.ask(token, "/api/seat/move", {"move": move, "version": version})


def test_a_double_click_plays_one_card(sit, browser):
    person = sit("bridge", seed=2)
    while "D13" not in (legal := person.await_choice()):
        person.make(legal[0])
    point = visible_point(browser, appearing(browser, ".in-play [data-card=D13]"))
    click_at(browser, point)
    wait_for(lambda: "D13" not in person.hand() and find(browser, ".in-turn"))
    click_at(browser, point, count=2)
    # The page answers in order, so a second card would be on its way before this.
    person.press(".ask-hint")
    appearing(browser, ".advice")
    assert moves_of(person, "N")[-1] == "D13"


def test_a_double_click_on_the_last_button_leaves_the_result(sit, browser):
    person = sit("zhajinhua")
    person.make("fold")
    click_at(browser, visible_point(browser, appearing(browser, ".again")), count=2)
    person.press(".to-review")
    appearing(browser, ".reviewed")
    assert person.ask("/api/seat")["games_played"] == 0


def test_a_double_tap_picks_a_card_once(sit, browser):
    person = sit("doudizhu", rules="rlcard")
    person.await_choice()
    point = visible_point(browser, find(browser, ".in-play [data-card]")[-1])
    for moment in (0, 0.1):
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": 2e9 + moment}
            browser.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
    tap(browser, find(browser, ".in-play [data-card]")[0])
    wait_for(lambda: attributes(browser, ".in-play [data-card]", "aria-pressed")[0] == "true")
    assert len(find(browser, ".in-play [aria-pressed=true]")) == 2


@pytest.fixture
def proxy(server):
    with stalling_proxy(server.origin) as running:
        yield running


@pytest.mark.parametrize("lost", ["requests", "answers"])
def test_a_move_that_is_lost_is_sent_again_and_made_once(server, browser, proxy, lost):
    [token] = server.open_table("zhajinhua", ["human", "greedy"])
    person = Person(Server(proxy.origin, server.key), browser, token)
    person.server = server
    person.await_choice()
    proxy.losing.add(lost)
    person.enter("look")
    assert "cannot be reached" in wait_for(lambda: text(browser, ".connection"))
    proxy.losing.clear()
    wait_for(lambda: person.hand() and not text(browser, ".connection"))
    person.make("fold")
    assert moves_of(person, "P1") == ["look", "fold"]
    assert not find(browser, "[data-tone=problem]")
    assert all("409" in entry["message"] for entry in browser.get_log("browser"))


def test_a_friends_move_arrives_though_its_news_was_lost(server, browser, proxy):
    first, second = server.open_table("beast", ["human"])
    person = Person(Server(proxy.origin, server.key), browser, second)
    appearing(browser, "[data-tone=waiting]")
    proxy.losing.add("answers")
    move_by_request(server, first, "a1")
    wait_for(lambda: proxy.lost)
    proxy.losing.clear()
    person.make("b2")
    assert text(browser, ".connection") == ""


def test_an_objection_is_gone_once_the_person_goes_on(sit, browser):
    person = sit("doudizhu", rules="rlcard")
    person.press(".play-picked")
    appearing(browser, "[data-tone=problem]")
    person.press(".in-play [data-card]")
    assert text(browser, "[data-tone=due] .prompt").startswith("Your turn")


def test_of_many_tables_in_one_browser_only_one_keeps_a_connection_waiting(server, browser):
    home = browser.current_window_handle
    tables = [server.open_table("beast", ["human"]) for _ in range(7)]
    try:
        for _, second in tables:
            browser.switch_to.new_window("tab")
            Person(server, browser, second)
            appearing(browser, "[data-tone=waiting]")
        browser.switch_to.window(browser.window_handles[1])
        script = """return performance.getEntriesByType("resource").map(({ name }) => name).slice(-2)"""
        wait_for(lambda: all("wait=0" in name for name in browser.execute_script(script)))
        for first, _ in tables:
            move_by_request(server, first, "a1")
        for tab in browser.window_handles[1:]:
            browser.switch_to.window(tab)
            appearing(browser, ".in-turn")
            click(browser, find(browser, ".square[aria-label^=b2]")[0])
            wait_for(lambda: len(find(browser, ".move-list p")) == 3)
    finally:
        for tab in set(browser.window_handles) - {home}:
            browser.switch_to.window(tab)
            browser.close()
        browser.switch_to.window(home)


def test_the_lobby_keeps_its_links_and_settings_and_the_table_offers_the_links(server, browser):
    def links():
        script = "return [...document.querySelectorAll('.seat-links input')].map((field) => field.value)"
        return browser.execute_script(script)

    browser.get(server.lobby)
    click(browser, appearing(browser, "[data-game=beast]"))
    for option in ("[name=player-P2] [value=human]", "[name=preset] [value=plain]"):
        find(browser, option)[0].click()
    find(browser, "[name=name-P2]")[0].send_keys("Ada")
    click(browser, appearing(browser, ".start"))
    sent = wait_for(links)
    click(browser, appearing(browser, ".start"))
    wait_for(lambda: len(links()) == 4)
    assert links()[2:] == sent

    browser.get(sent[0])
    click(browser, appearing(browser, ".invite"))
    assert links() == sent[1:]
    browser.get(server.lobby)
    appearing(browser, ".start")
    settings = [
        attributes(browser, f"[name={name}]", "value")[0] for name in ("preset", "player-P2", "name-P2")
    ]
    assert (settings, links()[2:]) == (["plain", "human", "Ada"], sent)
    assert "face down" in text(browser, "#help-blind_attack")


def test_back_in_a_review_leads_to_the_table(sit, browser):
    person = sit("zhajinhua")
    person.make("fold")
    person.press(".to-review")
    appearing(browser, ".reviewed")
    browser.back()
    appearing(browser, ".live .again")
    browser.forward()
    appearing(browser, ".reviewed")


@pytest.mark.parametrize("server", [("--idle-time", "2")], indirect=True)
def test_an_idle_table_says_what_happened_and_who_won(sit, browser):
    sit("beast", names=["Ada"])
    said = appearing(browser, "[data-tone=lost] .prompt").text
    assert said.endswith("Ada does not move in time and forfeits, so Amateur wins.")


@pytest.mark.parametrize("server", [("--move-time", "1", "--bot", HANGING_BOT)], indirect=True)
def test_a_bot_that_hangs_loses(sit, browser):
    sit("beast", ["human", "slow"], names=["Ada"]).make("a1")
    said = appearing(browser, "[data-tone=won] .prompt").text
    assert said == "You win! +1 Slow does not move in time and forfeits, so Ada wins."


def test_dummy_is_told_that_partner_plays_its_cards(server, browser):
    tokens = server.ask(server.key, "/api/tables", {"game": "contract-bridge", "seats": ["human"]})["tokens"]
    north, east, south, west = (tokens[seat] for seat in "NESW")
    for token, call in zip((north, east, south, west), ("1NT", "pass", "pass", "pass"), strict=True):
        move_by_request(server, token, call)
    move_by_request(server, east, server.ask(east, "/api/seat")["legal"][0])
    Person(server, browser, south)
    wait_for(lambda: text(browser, ".prompt") == "Your partner, North, plays your cards.")
    assert attributes(browser, ".seat:has(.acts)", "data-seat") == ["N"]
