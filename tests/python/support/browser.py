"""A headless Chromium for the pages that the program writes, and ways to read and drive them."""

import json
import os
import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# WebDriver's codes for these keys.
ENTER, ESCAPE, END, HOME = "\ue007", "\ue00c", "\ue010", "\ue011"
LEFT, RIGHT, DOWN, PAGE_DOWN = "\ue012", "\ue014", "\ue015", "\ue00f"

GAMES = ("bridge", "contract-bridge", "doudizhu", "beast", "zhajinhua")
every_game = pytest.mark.parametrize("game", GAMES)


def set_screen(driver, width, height=900):
    """Size the page itself: a window cannot be made as narrow as a phone."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def find(browser, selector):
    return browser.find_elements("css selector", selector)


def read_each(browser, selector, read):
    """Start again if the page replaces an element between finding and reading it."""
    stale = pytest.importorskip("selenium.common.exceptions").StaleElementReferenceException
    while True:
        with suppress(stale):
            return [read(element) for element in find(browser, selector)]


def text(browser, selector):
    return "".join(read_each(browser, selector, lambda element: element.text))


def attributes(browser, selector, name):
    return read_each(browser, selector, lambda element: element.get_attribute(name))


def press(browser, keys):
    browser.switch_to.active_element.send_keys(keys)


def position(browser):
    """The step on show, and the last one."""
    return tuple(map(int, text(browser, ".counter").split("/")))


def overflow(browser):
    """How far the page scrolls sideways. Room that is kept for a scroll bar can make it too narrow."""
    return browser.execute_script(
        "const root = document.documentElement; return Math.max(0, root.scrollWidth - root.clientWidth)"
    )


def boxes(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.getBoundingClientRect())"
    return browser.execute_script(script, selector)


def is_on_screen(browser, selector):
    """Whether there are such elements, and all of them can be seen whole without scrolling."""
    height = browser.execute_script("return innerHeight")
    found = boxes(browser, selector)
    return bool(found) and all(0 <= box["top"] < box["bottom"] <= height for box in found)


def wait_until(browser, condition):
    waiting = pytest.importorskip("selenium.webdriver.support.wait")
    waiting.WebDriverWait(browser, timeout=20, poll_frequency=0.05).until(lambda _: condition())


def step_to_the_scores(browser):
    """Step through the game on show, and return the scores, which only its last step may show."""
    _, last = position(browser)
    press(browser, RIGHT * (last - 1))
    assert text(browser, ".ending") == ""
    press(browser, RIGHT)
    scores = (number(score.text) for score in find(browser, ".ending dd"))
    return dict(zip(attributes(browser, ".ending [data-seat]", "data-seat"), scores, strict=True))


def number(shown):
    return float(shown.replace("\N{MINUS SIGN}", "-").replace(",", ""))


@contextmanager
def changed_data(browser):
    """Give the JSON of the written page on show, and load the page again with what the block makes of it."""
    file = Path(url2pathname(urlsplit(browser.current_url).path))
    before, written, after = re.split(r'(?<=id="data">)([^<]*)', file.read_text(encoding="utf-8"))
    data = json.loads(written)
    yield data
    file.write_text(before + json.dumps(data).replace("<", "\\u003c") + after, encoding="utf-8")
    browser.refresh()


def start_chromium():
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    binary, driver_binary = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver_binary):
        pytest.skip("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    for flag in FLAGS:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
    # Naming the driver keeps Selenium from downloading one.
    return webdriver.Chrome(options=options, service=webdriver.ChromeService(driver_binary))


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def browser(chromium):
    """A Selenium driver with a wide screen. Any warning or error in the console fails the test."""
    set_screen(chromium, 1200)
    yield chromium
    assert chromium.get_log("browser") == []
