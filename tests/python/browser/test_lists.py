"""The pages of `score`, and of `review` on several records, in a browser."""

import pytest

from support import ROOT
from support.browser import ESCAPE, find, number, overflow, position, press, set_screen, text, wait_until
from support.double_dummy import rows_of

SESSION = ROOT / "fixtures/session.pbn"
MATCH = ROOT / "fixtures/match.lin"
MARKUP = "</script><b>x"


@pytest.fixture
def show(kibitzer, browser, tmp_path):
    def open_page(*arguments):
        page = tmp_path / "page.html"
        kibitzer(*arguments, "--html", page)
        browser.get(page.as_uri())

    return open_page


def contents(browser, selector):
    """It also reads what is too far down the page to be drawn yet."""
    return [element.get_attribute("textContent") for element in find(browser, selector)]


def test_a_session_shows_the_figures_of_its_tables(kibitzer, browser, show):
    show("score", SESSION)
    standings = rows_of(kibitzer("score", SESSION, "--csv", "-"))
    results = rows_of(kibitzer("score", SESSION, "--per-board", "-"))
    assert contents(browser, ".standings tbody .names") == [row["names"] for row in standings]
    assert [*map(number, contents(browser, "td.percent"))] == [float(row["percent"]) for row in standings]
    points = [float(row[side]) for row in results for side in ("points_ns", "points_ew")]
    assert [*map(number, contents(browser, ".traveller .points"))] == points
    assert contents(browser, ".diagram > [data-seat=N]")[0].split() == ["63", "AKQ9", "J87", "KT85"]


def test_a_pair_has_its_results_marked(browser, show):
    show("score", SESSION)
    find(browser, ".standings button")[0].click()
    assert contents(browser, ".marked") == ["5"] * 5


def test_names_stay_text_and_a_phone_needs_no_scrolling_sideways(browser, show, tmp_path):
    session = tmp_path / "session.pbn"
    session.write_text(SESSION.read_text().replace("Ida - Jo", MARKUP))
    set_screen(browser, 360)
    show("score", session, "--solve")
    assert contents(browser, ".standings tbody .names")[0] == MARKUP
    assert overflow(browser) == 0


def test_a_played_result_opens_its_review_and_back_closes_it(browser, show):
    show("score", MATCH)
    buttons = find(browser, ".to-review")
    buttons[0].click()
    assert position(browser)[1] > 0
    browser.back()
    wait_until(browser, lambda: not find(browser, "dialog"))


def test_reviews_are_listed_with_the_costliest_first(kibitzer, browser, show):
    show("review", MATCH)
    costs = {}
    for row in rows_of(kibitzer("review", MATCH, "--csv", "-")):
        if not row["move"].startswith("claim"):
            costs[row["record"]] = costs.get(row["record"], 0) + float(row["cost"])
    listed = [*map(number, contents(browser, ".cost b"))]
    assert listed[: len(costs)] == sorted(costs.values(), reverse=True)
    find(browser, ".game")[0].click()
    assert f"record {max(costs, key=costs.get)}" in text(browser, ".dialog-head")
    press(browser, ESCAPE)
    wait_until(browser, lambda: not find(browser, "dialog"))
