"""A headless Chromium for the pages that the program writes."""

import os
import shutil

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


def set_screen(driver, width, height=900):
    """Size the page itself: a window cannot be made as narrow as a phone."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


@pytest.fixture(scope="session")
def chromium():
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
    with webdriver.Chrome(options=options, service=webdriver.ChromeService(driver_binary)) as driver:
        yield driver


@pytest.fixture
def browser(chromium):
    """A Selenium driver with a wide screen. Any warning or error in the console fails the test."""
    set_screen(chromium, 1200)
    yield chromium
    assert chromium.get_log("browser") == []
