"""A headless Firefox, driven over WebDriver BiDi, which needs no driver program."""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest

# It then neither animates nor asks the network for anything.
PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address, width, height):
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height}
        )
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def run(self, body, *selectors):
        """What a function returns that has this body, and gets the first element of each selector."""
        elements = f"{json.dumps(selectors)}.map((selector) => document.querySelector(selector))"
        expression = f"JSON.stringify((function () {{ {body} }})(...{elements}) ?? null)"
        target = {"context": self.context}
        answer = self.send("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def count(self, selector):
        return self.run(f"return document.querySelectorAll({json.dumps(selector)}).length")

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def click_at(self, point):
        # Without a move in between, two clicks in one place would be a double click.
        moves = [
            {"type": "pointerMove", "x": round(x), "y": round(y)}
            for x, y in [(1, 1), (point["x"], point["y"])]
        ]
        self.act(
            "pointer", [*moves, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        )

    def press(self, keys):
        self.act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])


@contextmanager
def start_firefox(profile):
    websocket = pytest.importorskip("websocket", reason="websocket-client is not installed")
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        pytest.skip("firefox is not on PATH")
    settings = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()
    )
    (profile / "user.js").write_text("".join(settings))
    command = [binary, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with closing(
                websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
