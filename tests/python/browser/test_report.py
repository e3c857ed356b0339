"""The page of `report`, in a browser."""

import csv
import itertools
import json

import pytest

from support import ROOT
from support.browser import (
    DOWN,
    ENTER,
    ESCAPE,
    GAMES,
    RIGHT,
    attributes,
    boxes,
    changed_data,
    every_game,
    find,
    is_on_screen,
    number,
    overflow,
    position,
    press,
    set_screen,
    step_to_the_scores,
    text,
    wait_until,
)

ILLEGAL = ROOT / "fixtures/illegal"
MARKUP = "</script><b>x"
READ_CHARTS = """
    return [...document.querySelectorAll("[data-key]")].map((row) => [
        row.closest("[data-metric]").dataset.metric,
        row.dataset.key,
        ...[".mean", ".interval"].map((part) => row.querySelector(part).textContent),
    ]);
"""


@pytest.fixture
def simulate(kibitzer):
    def records(game, count, *arguments):
        log = kibitzer("simulate", game, "-n", count, "-p", "greedy", "--seed", 1, "--log", "-", *arguments)
        return [json.loads(line) for line in log.splitlines()]

    return records


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def report(kibitzer, browser, log):
    """A function that opens the report on some records, and returns the page's size."""

    def show(records, *arguments, exits=0):
        page = log.with_suffix(".html")
        log.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        kibitzer("report", log, *arguments, "-o", page, exits=(exits,))
        browser.get(page.as_uri())
        return page.stat().st_size

    return show


def verdicts(browser):
    """The counts of legal, partial, illegal and unreadable records."""
    return [number(count.text) for count in find(browser, "[data-verdict] b")]


def rounds_to(figure, shown):
    """Whether `shown` is a figure of the CSV, to the decimals that it has."""
    digits = shown.removeprefix("<")
    half_unit = 0.5 * 10 ** -len(digits.partition(".")[2])
    return abs(figure - (number(digits) if digits == shown else 0)) <= half_unit + 1e-4


@every_game
def test_a_notable_game_steps_to_the_scores_of_the_log(browser, simulate, report, game):
    records = simulate(game, 30)
    report(records)
    scores = max((record["events"][-1]["scores"] for record in records), key=lambda s: max(s.values()))
    highest = find(browser, "button.game")[1]
    assert f"the highest score, {max(scores.values())}" in highest.text
    highest.click()
    assert step_to_the_scores(browser) == scores


def test_the_keyboard_opens_and_closes_a_game(browser, simulate, report):
    set_screen(browser, 360, 600)
    report(simulate("beast", 2))
    button = find(browser, "button.game")[0]
    button.send_keys(ENTER)
    assert text(browser, "dialog h2") == "Beast chess"
    assert attributes(browser, "dialog", "scrollTop") == ["0"]
    press(browser, ESCAPE)
    assert find(browser, "dialog[open]") == []
    assert browser.switch_to.active_element == button


def test_back_closes_a_game_and_forward_opens_it_at_its_move(browser, simulate, report):
    report(simulate("bridge", 2))
    find(browser, "button.game")[0].click()
    press(browser, RIGHT * 3)
    wait_until(browser, lambda: "move=3" in browser.current_url)
    browser.back()
    wait_until(browser, lambda: find(browser, "dialog") == [])
    assert text(browser, "h1") == "Bridge: 2 records"
    browser.forward()
    wait_until(browser, lambda: find(browser, "dialog[open]"))
    assert position(browser) == (3, 52)


def test_a_reload_keeps_the_open_game_and_the_chosen_group(browser, simulate, report):
    report(simulate("bridge", 3) + simulate("beast", 2))
    address = browser.current_url
    find(browser, "#results label")[1].click()
    find(browser, "button.game")[0].click()
    press(browser, RIGHT * 3)
    wait_until(browser, lambda: "move=3" in browser.current_url)
    browser.refresh()
    assert position(browser)[0] == 3
    press(browser, ESCAPE)
    wait_until(browser, lambda: browser.current_url == address)
    assert find(browser, "dialog") == []
    assert text(browser, "#results label:has(:checked) b") == "Beast chess"


def test_closing_a_game_that_a_link_opened_stays_in_the_report(browser, simulate, report):
    report(simulate("bridge", 2))
    browser.get(f"{browser.current_url}?linked#game=0&move=7")
    assert position(browser) == (7, 52)
    find(browser, ".dialog-head button")[0].click()
    assert find(browser, "dialog") == []
    assert browser.current_url.endswith("?linked#games")


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (360, 740)])
def test_an_open_game_fits_the_screen(browser, simulate, report, width, height):
    set_screen(browser, width, height)
    report(simulate("contract-bridge", 2))
    find(browser, "button.game")[0].click()
    assert is_on_screen(browser, ".felt, .controls, .now")


@every_game
def test_the_labels_of_an_axis_stand_apart_on_a_phone(browser, simulate, report, game):
    set_screen(browser, 360)
    report(simulate(game, 200))
    wait_until(browser, lambda: find(browser, ".axis text:not([visibility])") == [])
    for metric in attributes(browser, "[data-metric]", "data-metric"):
        labels = boxes(browser, f"[data-metric={metric}] .axis [visibility=visible]")
        assert labels
        assert all(one["right"] + 2 < other["left"] for one, other in itertools.pairwise(labels)), metric


def test_a_filter_that_keeps_nothing_does_not_blame_the_deals(browser, simulate, report):
    report(simulate("bridge", 3), "--game", "beast")
    assert text(browser, "#audit .aside") == "The filter keeps no deal to audit."
    assert text(browser, "#games .aside").startswith("The filter keeps no")


def test_markup_from_a_log_is_shown_as_text(browser, simulate, report):
    [record] = simulate("bridge", 1)
    record["players"]["N"] = MARKUP
    report([record, {"game": MARKUP}], exits=2)
    assert MARKUP in text(browser, ".problems li")
    find(browser, "button.game")[0].click()
    assert text(browser, "[data-seat=N] .player") == MARKUP


@every_game
def test_the_charts_have_the_figures_of_stats(kibitzer, browser, simulate, report, log, game):
    report(simulate(game, 200))
    rows = csv.DictReader(kibitzer("stats", log, "--csv", "-").splitlines())
    expected = {(row["metric"], row["key"]): row for row in rows}
    charted = {(metric, key): figures for metric, key, *figures in browser.execute_script(READ_CHARTS)}
    assert charted.keys() == expected.keys()
    for name, (mean, interval) in charted.items():
        is_share = mean.endswith("%")
        shown = f"{mean} to {interval}".replace("%", "").split(" to ")
        columns = [column for column in ("mean", "ci_low", "ci_high") if expected[name][column]]
        assert (interval == "no interval") == (columns == ["mean"])
        for column, figure in zip(columns, shown, strict=False):
            exact = float(expected[name][column])
            if is_share:
                exact = 100 * min(max(exact, 0), 1)  # Only the CSV lets an interval pass what is possible.
            assert rounds_to(exact, figure), (name, column)


def test_the_players_have_the_figures_of_rank_and_their_names_stay_text(
    kibitzer, browser, simulate, report, log
):
    set_screen(browser, 360)
    records = simulate("beast", 30, "-p", "random")
    for record in records[::2]:
        record["players"]["P2"] = MARKUP
    report(records)
    ranked = list(csv.DictReader(kibitzer("rank", log, "--csv", "-").splitlines()))
    names = attributes(browser, "#players tbody th", "textContent")
    assert names == [row["player"] for row in ranked]
    assert MARKUP in names
    for row, shown in zip(ranked, find(browser, "#players tbody tr"), strict=True):
        rating, interval, games, score, rate = attributes(shown, "td", "textContent")
        columns = ("rating", "rating_low", "rating_high", "games", "mean_score")
        for column, figure in zip(columns, (rating, *interval.split(" to "), games, score), strict=True):
            assert rounds_to(float(row[column]), figure), column
        assert rounds_to(100 * float(row["win_rate"]), rate.removesuffix("%"))
    assert overflow(browser) == 0


def test_a_long_table_of_players_is_cut_and_says_who_never_met(browser, simulate, report):
    records = simulate("beast", 30)
    for place, record in enumerate(records):
        record["players"] = {"P1": f"a{place}", "P2": f"b{place}"}
    report(records)
    assert len(find(browser, "#players tbody tr")) == 50
    assert text(browser, "#players h3").endswith("60 players")
    assert "30 groups that never met" in text(browser, "#players .aside")
    assert text(browser, "#players thead th:last-child") == "group"


def test_one_player_gets_no_table_and_too_many_games_point_to_rank(browser, simulate, report):
    report(simulate("beast", 2))
    assert find(browser, "#players") == []
    with changed_data(browser) as data:
        data["leagues"] = None
    assert text(browser, "#players .aside code") == "kibitzer rank"


def test_bars_and_intervals_are_drawn_to_scale(browser, simulate, report):
    report(simulate("bridge", 2))
    script = """
        const rows = [
            { key: "a", n: 9, mean: -1, interval: [-2, 0], exact: null },
            { key: "b", n: 9, mean: 4, interval: [2, 6], exact: 3 },
        ];
        const metric = { name: "unknown", title: "Never heard of", meaning: "", signed: true, rows };
        const { metricChart } = await import("report/charts.js");
        document.getElementById("page").replaceChildren(metricChart(metric, 9));
    """
    browser.execute_script(script)
    assert text(browser, "h4") == "Never heard of"
    assert attributes(browser, ".bar", "x") == ["12.5%", "25%"]
    assert attributes(browser, ".bar", "width") == ["12.5%", "50%"]
    assert attributes(browser, ".whisker :first-child", "x2") == ["25%", "100%"]
    assert attributes(browser, ".exact-mark", "x") == ["62.5%"]


def test_exact_chances_stand_beside_the_observed_and_rare_rows_unfold(browser, simulate, report):
    report(simulate("bridge", 200))
    assert text(browser, "[data-key='4-4-3-2'] .exact") == "21.6%"
    assert text(browser, "[data-key='13-0-0-0'] .exact") == ""
    find(browser, "[data-metric=hand_pattern] button")[0].click()
    assert text(browser, "[data-key='13-0-0-0'] .exact") == "<0.1%"


def test_one_game_has_no_interval_and_too_few_deals(browser, simulate, report):
    report(simulate("doudizhu", 1))
    assert text(browser, "[data-metric=turns] .interval") == "no interval"
    assert find(browser, "[data-metric=turns] .whisker") == []
    assert "too few deals" in text(browser, ".conclusion")
    assert find(browser, ".heat-map") == []


def test_a_game_without_an_audit_says_so(browser, simulate, report):
    report(simulate("bridge", 1))
    with changed_data(browser) as data:
        data["audit"].update(verdict="no_audit", sentence="There is no audit.", groups=[])
    assert text(browser, ".conclusion b") == "There is no audit."
    assert text(browser, "nav .outcome") == "no audit"


def test_a_log_of_only_bad_records_lists_them_and_opens_the_illegal_one(browser, report):
    report([{"game": "chess"}], ILLEGAL / "must_follow_suit.jsonl", exits=2)
    assert verdicts(browser) == [0, 0, 1, 1]
    assert [rule.text for rule in find(browser, ".problems .rule")] == ["unreadable", "must_follow_suit"]
    assert "nothing to measure" in text(browser, "#results")
    find(browser, "button.game")[0].click()
    assert "must_follow_suit" in text(browser, ".ending h3")


def test_an_unfair_log_fails_and_the_map_points_at_the_card(browser, simulate, report):
    records = [record for record in simulate("doudizhu", 400) if "R" in record["events"][0]["hands"]["P1"]]
    report(simulate("beast", 100) + records)
    assert "do not look fair" in text(browser, ".conclusion")
    assert "maybe not of the dealer" in text(browser, ".conclusion")
    assert f"The red joker went to P1 {len(records)} times" in text(browser, ".fail[data-test=worst_cell]")
    assert text(browser, ".readout").startswith(f"Red joker to P1: {len(records)} times")
    assert len(find(browser, ".heat-map .heat")) == 54 * 4
    [worst] = find(browser, ".heat.over[tabindex='0']:has(svg)")
    worst.send_keys(DOWN)
    assert text(browser, ".readout").startswith("Red joker to P2: 0 times")


def test_a_suspects_decision_opens_in_the_viewer(kibitzer, browser, tmp_path):
    page = tmp_path / "night.html"
    kibitzer("report", ROOT / "fixtures/unfair/cheats.jsonl.zst", "--play", "-o", page)
    browser.get(page.as_uri())
    failed = attributes(browser, "#play tbody.fail", "data-test")
    assert failed == ["sees_cards", "gives_away", "clockwork"]
    buttons = find(browser, "#play [data-test=sees_cards] button")
    assert len(buttons) == 5
    # Among the bids, every event is a move.
    bid = next(button for button in buttons if button.text.endswith("event 2"))
    bid.click()
    assert "sees_cards: sam" in text(browser, ".dialog-head")
    assert position(browser)[0] == 2


def test_a_filter_narrows_the_figures_but_not_the_verdicts(browser, simulate, report):
    report(simulate("bridge", 3) + simulate("beast", 2), "--game", "beast")
    assert verdicts(browser) == [5, 0, 0, 0]
    assert "only those that fit the filter: game=beast." in text(browser, ".notice")
    assert text(browser, "#results h3").endswith("2 games")
    assert "Bridge" not in text(browser, "#games")


def test_every_game_of_a_mixed_log_fits_a_phone(browser, simulate, report):
    set_screen(browser, 360)
    report([record for game in GAMES for record in simulate(game, 100)], ILLEGAL, exits=1)
    titles = set()
    for _ in GAMES:
        titles.add(text(browser, "#results label:has(:checked) b"))
        assert overflow(browser) == 0
        for choice in find(browser, "input:checked"):
            choice.send_keys(RIGHT)
    assert titles == {"Bridge", "Contract bridge", "Dou Dizhu", "Beast chess", "Zha Jin Hua"}


def test_a_nasty_log_stays_under_2_mb(browser, simulate, report):
    # Each `<` takes six bytes in the page.
    long = "<" * 30_000
    records = [record for game in GAMES for record in simulate(game, 20)]
    for record in records:
        record["players"] = dict.fromkeys(record["players"], long[:5_000])
        record["events"][1]["note"] = long
    for limit in range(10, 50):
        records += simulate("beast", 1, "--rule", f"quiet_limit={limit}")
    records += [{"game": "bridge", "events": [{"type": long}]}] * 100
    set_screen(browser, 360)
    assert report(records, exits=2) < 2_000_000
    assert overflow(browser) == 0
    assert text(browser, ".problems h3") == "The first 20 of 100 faults"
    assert "the 16 largest of 44 groups" in text(browser, "#results .notice")
    assert "Too large for this page" in text(browser, "div.game")
    find(browser, "button.game")[0].click()
    assert browser.execute_script(
        "const [box] = document.getElementsByTagName('dialog'); return box.scrollWidth <= 360"
    )
