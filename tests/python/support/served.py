"""A running `kibitzer serve`, and a person at one of its tables who plays through the page."""

import json
import random
import re
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from support.browser import attributes, find

PATIENCE_SECONDS = 120
ALONE = ["human", "greedy"]
# The middle of a card in a fan lies under the next card, so this looks for a point that shows.
VISIBLE_POINT = """
const node = arguments[0];
node.scrollIntoView({ block: "nearest" });
const box = node.getBoundingClientRect();
for (const down of [0.5, 0.25]) {
  for (const across of [0.5, 0.3, 0.2, 0.1]) {
    const [x, y] = [box.x + box.width * across, box.y + box.height * down];
    if (node.contains(document.elementFromPoint(x, y))) return { x, y };
  }
}
"""


def wait_for(condition):
    """Return the first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not come about"
        time.sleep(0.02)
    return value


def appearing(browser, selector):
    return wait_for(lambda: find(browser, selector))[0]


def visible_point(browser, element):
    point = browser.execute_script(VISIBLE_POINT, element)
    assert point, f"something covers {element.get_attribute('outerHTML')[:200]}"
    return point


def click_at(browser, point, count=1):
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "button": "left", "clickCount": count, **point}
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)


def click(browser, element):
    click_at(browser, visible_point(browser, element))


def tap(browser, element):
    point = visible_point(browser, element)
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@dataclass
class Server:
    origin: str
    key: str

    @property
    def lobby(self):
        return f"{self.origin}/#{self.key}"

    def ask(self, secret, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.origin + path, data, {"Authorization": f"Bearer {secret}"})
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request) as answer:
            return json.load(answer)

    def open_table(self, game, seats, **more):
        """Return the tokens of the people, in the order of their seats."""
        order = {"game": game, "seats": seats, "seed": 1, **more}
        return list(self.ask(self.key, "/api/tables", order)["tokens"].values())


def selectors_of(move):
    """What is pressed, in turn, to make a move."""
    if re.fullmatch(r"[a-d]\d([-x][a-d]\d)?", move):
        return [f".square[aria-label^={square}]" for square in re.split("[-x]", move)]
    if re.fullmatch(r"[SHDC]\w+", move):
        return [f".in-play [data-card={move}]"]
    if re.fullmatch(r"[2-9TJQKABR]+", move):
        return [*(f".in-play [data-card$='{rank}'][aria-pressed=false]" for rank in move), ".play-picked"]
    level = [f"[data-level='{move[0]}']"] if re.fullmatch(r"\d([SHDC]|NT)", move) else []
    return [*level, f"[data-move='{move}']"]


class Person:
    """Learns its legal moves from the server, and makes them on the page with `press`."""

    def __init__(self, server, browser, token, press=click):
        self.server, self.browser, self.token, self.press_element = server, browser, token, press
        # Those of all the people at the table, if the test has opened it.
        self.tokens = [token]
        # Without motion the page does not pause between moves.
        still = {"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", still)
        browser.get(f"{server.origin}/table#{token}")

    def ask(self, path):
        return self.server.ask(self.token, path)

    def press(self, selector):
        self.press_element(self.browser, appearing(self.browser, selector))

    def await_choice(self):
        """Return the legal moves once the page offers them, or none once it shows the end."""
        appearing(self.browser, ".in-turn, .again")
        return self.ask("/api/seat")["legal"]

    def make(self, move):
        appearing(self.browser, ".in-turn")
        steps = len(find(self.browser, ".live .move-list p"))
        self.enter(move)
        wait_for(lambda: len(find(self.browser, ".live .move-list p")) > steps)

    def enter(self, move):
        if move.startswith("compare") and find(self.browser, ".tray [aria-haspopup]"):
            self.press(".tray [aria-haspopup]")
        for selector in selectors_of(move):
            self.press(selector)

    def hand(self):
        return attributes(self.browser, ".own [data-card]", "data-card")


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


@contextmanager
def running_server(binary, *flags):
    with subprocess.Popen(
        [binary, "serve", "--port", "0", *flags], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Server(*process.stdout.readline().strip().split("/#"))
        finally:
            process.terminate()


@pytest.fixture
def server(binary, browser, request):
    """Each test has its own, so that none waits for the review of another. Its parameter is its flags."""
    with running_server(binary, *getattr(request, "param", ())) as running:
        yield running
        # A page that stayed would complain of the lost connection.
        browser.get("about:blank")
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


@pytest.fixture
def sit(server, browser):
    """A function that opens a table, and seats its first person."""

    def at_new_table(game, seats=ALONE, press=click, **order):
        tokens = server.open_table(game, seats, **order)
        person = Person(server, browser, tokens[0], press)
        person.tokens = tokens
        return person

    return at_new_table
