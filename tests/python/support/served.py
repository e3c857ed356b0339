"""A running `kibitzer serve`, and a person at one of its tables who plays through the page."""

import json
import re
import subprocess
import time
import urllib.request
from dataclasses import dataclass

import pytest

from support.browser import attributes, find

PATIENCE_SECONDS = 120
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


def click(browser, element):
    point = visible_point(browser, element)
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "button": "left", "clickCount": 1, **point}
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)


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


class Person:
    """Learns its legal moves from the server, and makes them on the page with `press`."""

    def __init__(self, server, browser, token, press=click):
        self.server, self.browser, self.token, self.press_element = server, browser, token, press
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
        appearing(self.browser, ".ask-hint, .again")
        return self.ask("/api/seat")["legal"]

    def make(self, move):
        hint = appearing(self.browser, ".ask-hint")
        self.enter(move)
        wait_for(lambda: hint not in find(self.browser, ".ask-hint"))

    def enter(self, move):
        if re.fullmatch(r"[a-d]\d([-x][a-d]\d)?", move):
            for square in re.split("[-x]", move):
                self.press(f".square[aria-label^={square}]")
        elif re.fullmatch(r"[SHDC]\w+", move):
            self.press(f".in-play [data-card={move}]")
        elif re.fullmatch(r"[2-9TJQKABR]+", move):
            for rank in move:
                self.press(f".in-play [data-card$='{rank}'][aria-pressed=false]")
            self.press(".play-picked")
        else:
            if re.fullmatch(r"\d([SHDC]|NT)", move):
                self.press(f"[data-level='{move[0]}']")
            self.press(f"[data-move='{move}']")

    def hand(self):
        return attributes(self.browser, ".own [data-card]", "data-card")


@pytest.fixture
def server(binary, browser):
    """Each test has its own, so that none waits for the review of another's game."""
    with subprocess.Popen([binary, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(*process.stdout.readline().strip().split("/#"))
            # A page that stayed would complain of the lost connection.
            browser.get("about:blank")
            browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
        finally:
            process.terminate()
