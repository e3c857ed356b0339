"""The page of `review --html`, in a browser, against the rows of `review --csv`."""

import csv
import json

import pytest

from support import ROOT
from support.browser import (
    END,
    ENTER,
    HOME,
    LEFT,
    RIGHT,
    attributes,
    changed_data,
    every_game,
    find,
    is_on_screen,
    number,
    overflow,
    position,
    press,
    set_screen,
    text,
)

ILLEGAL = ROOT / "fixtures/illegal"
QUICK_SEARCH = ("--judge", "search", "--effort", 200)
SEED_OF_A_LOST_CONTRACT = 14


@pytest.fixture
def simulate(kibitzer):
    def play(game, seed=1):
        return json.loads(kibitzer("simulate", game, "-p", "greedy", "--seed", seed, "--log", "-"))

    return play


@pytest.fixture
def lost_contract(simulate):
    """A contract that could be made at some point, and was not."""
    return simulate("contract-bridge", SEED_OF_A_LOST_CONTRACT)


@pytest.fixture
def review(kibitzer, browser, tmp_path):
    """A function that opens a record's page, and returns the rows of its review."""

    def show(record, *arguments):
        log, page, table = (tmp_path / name for name in ("game.jsonl", "game.html", "game.csv"))
        log.write_text(json.dumps(record) + "\n", encoding="utf-8")
        kibitzer("review", log, "--html", page, "--csv", table, *arguments)
        browser.get(page.as_uri())
        return list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))

    return show


def click(browser, selector):
    [element] = find(browser, selector)
    element.click()


def mistakes_in(rows):
    return [row for row in rows if float(row["cost"] or 0) > 3 * float(row["error"] or 0)]


def assert_on_show(browser, row):
    """The table has the position before this card, with its value and that of the better card."""
    for kind, move, value in [("is-mistake", "move", "value"), ("is-best", "best", "best_value")]:
        card = f".seat[data-seat={row['seat']}] .held .{kind}[data-card={row[move]}]"
        assert text(browser, f"{card} .price-tag") == row[value]
    assert f"costs {row['cost']} trick" in text(browser, ".judgement")


@pytest.mark.parametrize("by_key", [True, False])
def test_stepping_from_mistake_to_mistake_meets_those_of_the_csv(browser, lost_contract, review, by_key):
    mistakes = mistakes_in(review(lost_contract))
    assert len(mistakes) > 1

    def go(key, button):
        if by_key:
            press(browser, key)
        else:
            click(browser, button)

    for row in [*mistakes, mistakes[-1]]:  # After the last one it stays.
        go("n", ".next-mistake")
        assert_on_show(browser, row)
    assert attributes(browser, ".next-mistake", "aria-disabled") == ["true"]
    press(browser, END)
    for row in reversed(mistakes):
        go("p", ".previous-mistake")
        assert_on_show(browser, row)


@pytest.mark.parametrize("marks", [".graph-plot .mistake", ".move-list .mistake"])
def test_each_mistake_has_a_mark_that_leads_to_it(browser, lost_contract, review, marks):
    mistakes = mistakes_in(review(lost_contract))
    for mark, row in zip(find(browser, marks), mistakes, strict=True):
        mark.send_keys(ENTER)
        assert_on_show(browser, row)


def test_one_click_finds_the_card_that_lost_the_contract(browser, lost_contract, review):
    rows = review(lost_contract)
    [contract] = (event for event in lost_contract["events"] if event["type"] == "contract")
    declarers = "NS" if contract["declarer"] in "NS" else "EW"
    needed = 6 + int(contract["contract"][0])
    losing = [
        row
        for row in rows
        if row["seat"] in declarers and int(row["value"]) < needed <= int(row["best_value"])
    ]
    assert "was lost at trick 7" in text(browser, ".review-summary")
    click(browser, ".review-summary button")
    assert_on_show(browser, losing[-1])
    assert f"needs {needed}" in text(browser, ".review-graph")


def test_a_claim_that_differs_is_not_a_mistake(browser, lost_contract, review):
    events = lost_contract["events"]
    first_trick = [event["type"] for event in events].index("trick_win")
    seven_down = {"type": "end", "reason": "claimed", "scores": {"N": 350, "E": -350, "S": 350, "W": -350}}
    lost_contract["events"] = [*events[: first_trick + 1], {"type": "claim", "tricks": 1}, seven_down]
    *cards, claim = review(lost_contract)
    assert len(find(browser, ".move-list .mistake")) == len(mistakes_in(cards))
    click(browser, ".move-list .claim")
    assert f"where best play gives {claim['best_value']}" in text(browser, ".decision.claim")


def test_estimates_are_on_the_board_and_in_the_list(browser, simulate, review):
    rows = review(simulate("beast"), *QUICK_SEARCH)
    assert "search" in text(browser, ".judge-note")
    assert len(find(browser, ".squares .price-tag")) == len(find(browser, ".prices li")) == 16
    assert attributes(browser, ".prices .is-played", "data-move") == [rows[0]["move"]]
    shown = number(text(browser, ".squares .is-played"))
    assert shown == pytest.approx(float(rows[0]["value"]), abs=0.0051)
    assert len(find(browser, ".graph-plot .curve")) == 2
    assert len(find(browser, ".graph-plot .mistake")) == len(mistakes_in(rows))


def test_the_graph_has_a_gap_where_the_solver_has_no_value(browser, simulate, review):
    rows = review(simulate("doudizhu"), "--judge", "solver", "--nodes", 20000)
    unsolved = sum(row["value"] == "" for row in rows)
    assert 0 < unsolved < len(rows)
    assert "beyond the solver" in text(browser, ".judgement")
    assert f"could not value {unsolved} decisions" in text(browser, ".judge-note")
    [plot], [curve] = find(browser, ".graph-plot"), find(browser, ".curve")
    assert curve.rect["x"] > plot.rect["x"] + plot.rect["width"] / 4


def test_a_seat_does_not_see_what_another_could_have_played(browser, simulate, review):
    review(simulate("bridge"), *QUICK_SEARCH)
    click(browser, "option[value=S]")
    assert find(browser, ".prices li, .price-tag") == []  # East is to lead.
    click(browser, ".controls .next")
    assert find(browser, "[data-seat=S] .price-tag") != []


def test_another_seat_reads_the_conclusion_only_at_the_end(browser, lost_contract, review):
    review(lost_contract)
    [contract] = (event for event in lost_contract["events"] if event["type"] == "contract")
    defender = "E" if contract["declarer"] in "NS" else "N"
    click(browser, f"option[value={defender}]")
    assert "was lost" not in text(browser, ".review-summary")
    press(browser, END)
    assert "was lost" in text(browser, ".review-summary")


@pytest.mark.parametrize("width", [360, 1000])
def test_the_fault_of_a_reviewed_record_is_on_the_screen(browser, kibitzer, tmp_path, width):
    set_screen(browser, width, 740)
    page = tmp_path / "game.html"
    kibitzer("review", ILLEGAL / "must_follow_suit.jsonl", *QUICK_SEARCH, "--html", page, exits=(1,))
    browser.get(page.as_uri())
    assert is_on_screen(browser, ".ending > :is(h3, p)")


def test_markup_in_a_name_is_shown_as_text(browser, lost_contract, review):
    lost_contract["players"] = dict.fromkeys(lost_contract["players"], "</script><b>x")
    review(lost_contract)
    assert "(</script><b>x)" in text(browser, ".review-summary p")
    assert find(browser, ".review-summary p b") == []


@every_game
@pytest.mark.parametrize(("width", "height"), [(1366, 650), (920, 650), (1150, 650), (360, 740)])
def test_the_table_its_buttons_and_the_judgement_fit_the_screen(
    browser, simulate, review, game, width, height
):
    set_screen(browser, width, height)
    review(simulate(game), *QUICK_SEARCH)
    for keys in (HOME, RIGHT * 9, END + LEFT):
        press(browser, keys)
        assert is_on_screen(browser, ".felt, .controls, .judgement")
        assert overflow(browser) == 0


def test_a_story_without_a_review_has_none_of_it(browser, lost_contract, review):
    review(lost_contract)
    with changed_data(browser) as story:
        del story["review"]
    press(browser, "n")
    assert position(browser)[0] == 0
    assert find(browser, ".reviewed, .price-tag, .flag, .to-mistake") == []
