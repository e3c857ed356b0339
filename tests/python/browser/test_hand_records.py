"""The hand records that `deal` writes as a page, in a browser and on paper."""

import base64
import re

import pytest
from endplay.dds import calc_dd_table
from endplay.parsers import pbn
from endplay.types import Denom, Player

from support.browser import attributes, every_game, find
from support.double_dummy import check_table, rows_of

A4_IN_POINTS = (595, 842)
# Whether any two parts of one deal cover each other, or one leaves the deal's box.
HAS_CLASH = """
    const inkOf = (node) => {
        const range = new Range();
        range.selectNodeContents(node);
        return [...range.getClientRects()];
    };
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return [...document.querySelectorAll("section")].some((section) => {
        const box = section.getBoundingClientRect();
        const parts = [...section.children].map(inkOf);
        const leaves = (ink) => ink.left < box.left || ink.right > box.right || ink.bottom > box.bottom;
        const covers = (part, other) => part !== other && part.some((a) => other.some((b) => overlap(a, b)));
        return parts.some((part) => part.some(leaves) || parts.some((other) => covers(part, other)));
    });
"""


def printed_pages(browser, page):
    """Print a page as PDF, check that the paper is A4, and count the sheets."""
    browser.get(page.as_uri())
    pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", {"preferCSSPageSize": True})["data"])
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert {(round(float(width)), round(float(height))) for width, height in sizes} == {A4_IN_POINTS}
    return len(sizes)


def test_solve_adds_the_results_to_pbn_and_hand_records(kibitzer, browser, tmp_path):
    path, page = tmp_path / "set.pbn", tmp_path / "set.html"
    for output in (path, page):
        kibitzer("deal", "contract-bridge", "--seed", 1, "--solve", "-o", output)
    [board] = pbn.loads(path.read_text())
    [row] = rows_of(kibitzer("solve", path, "--csv", "-"))
    check_table(row, board.deal, "N", "None")
    assert board.info["OptimumScore"] == f"NS {row['par']}"

    browser.get(page.as_uri())
    table = calc_dd_table(board.deal)
    strains = (Denom.clubs, Denom.diamonds, Denom.hearts, Denom.spades, Denom.nt)
    tricks = [table[strain, declarer] for declarer in Player for strain in strains]
    assert list(map(int, attributes(browser, ".results td", "textContent"))) == tricks
    assert f"Par {int(row['par']):+}" in find(browser, "aside")[0].text
    assert not browser.execute_script(HAS_CLASH)


@every_game
def test_hand_records_are_legible_and_print_18_to_a_sheet(kibitzer, browser, tmp_path, game):
    page = tmp_path / "set.html"
    for boards, sheets in ((18, 1), (19, 2), (36, 2)):
        kibitzer("deal", game, "--seed", 1, "-n", boards, "-o", page)
        assert printed_pages(browser, page) == sheets
    assert not browser.execute_script(HAS_CLASH)


@pytest.mark.parametrize("length", [8, 13])
def test_long_suits_fit_the_hand_records(kibitzer, browser, tmp_path, length):
    page = tmp_path / "set.html"
    suit = "AKQJT98765432"[:length]
    hands = [f"--hand={seat}={'.' * place}{suit}{'.' * (3 - place)}" for place, seat in enumerate("NESW")]
    kibitzer("deal", "contract-bridge", "--seed", 1, *hands, "--solve", "-o", page)
    browser.get(page.as_uri())
    assert not browser.execute_script(HAS_CLASH)
