"""The viewer and the table on small screens, at every step of a game."""

import pytest

from support import ROOT
from support.browser import RIGHT, boxes, position, press, set_screen, text
from support.served import appearing
from support.sight import PHONES, UNREADABLE, assert_in_sight

# A board whose contract is settled by one card.
TURNING_SEED = 5
STEP_THROUGH = f"""
const faults = {{}};
const next = document.querySelector(".controls .next");
for (let step = 0; step <= arguments[0]; step += 1) {{
  const found = (() => {{ {UNREADABLE} }})();
  if (found.length > 0) faults[step] = found;
  next.click();
}}
return faults;
"""


@pytest.fixture
def review(kibitzer, browser, tmp_path):
    def show(game, screen):
        log, page = tmp_path / "game.jsonl", tmp_path / "game.html"
        if not page.exists():
            kibitzer("simulate", game, "--seed", 7, "-p", "greedy", "--log", log)
            kibitzer("review", log, "--html", page)
        still = {"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", still)
        set_screen(browser, *screen)
        browser.get("about:blank")
        browser.get(page.as_uri())

    yield show
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


@pytest.mark.parametrize("game", ["contract-bridge", "doudizhu", "beast", "zhajinhua"])
def test_every_rank_name_button_and_sentence_of_a_review_is_in_sight(browser, review, game):
    for screen in PHONES:
        review(game, screen)
        assert browser.execute_script(STEP_THROUGH, position(browser)[1]) == {}, screen


@pytest.mark.parametrize("screen", PHONES)
def test_the_board_of_a_review_keeps_its_size(browser, review, screen):
    review("beast", screen)
    [first] = boxes(browser, ".board")
    press(browser, RIGHT * position(browser)[1])
    assert boxes(browser, ".board")[0]["width"] == first["width"]


@pytest.mark.parametrize("screen", PHONES)
def test_the_live_board_keeps_its_size_whatever_is_said(sit, browser, screen):
    set_screen(browser, *screen)
    person = sit("beast")
    widths = set()
    while legal := person.await_choice():
        widths.add(boxes(browser, ".board")[0]["width"])
        person.make(legal[-1])
    assert widths == {boxes(browser, ".board")[0]["width"]}
    assert_in_sight(browser, [screen])


def test_a_hint_is_in_sight(sit, browser):
    sit("doudizhu", rules="rlcard").press(".ask-hint")
    appearing(browser, ".advice")
    assert_in_sight(browser)


def test_a_review_names_its_filter_and_speaks_of_tricks(kibitzer, browser, tmp_path):
    page, log = tmp_path / "page.html", tmp_path / "board.jsonl"
    kibitzer("review", ROOT / "fixtures/match.lin", "--record", 0, "--seat", "E", "--html", page)
    browser.get(page.as_uri())
    assert text(browser, ".review-summary p").endswith("Only the decisions of East were judged.")
    kibitzer("simulate", "contract-bridge", "--seed", TURNING_SEED, "-p", "greedy", "--log", log)
    kibitzer("review", log, "--html", page)
    browser.refresh()
    assert " at trick " in text(browser, ".review-summary p")
    assert len(boxes(browser, ".review-summary .pip")) >= 2
