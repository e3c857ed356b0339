"""Play one game over HTTP against `greedy`, and print its record.

Usage: python3 examples/http_player.py ADDRESS [GAME], with the address that `kibitzer serve` prints.
"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def ask(url: str, secret: str, body: object = None) -> Any:
    """A GET, or a POST if there is a body."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
    try:
        with urlopen(Request(url, data, headers)) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        sys.exit(f"{url}: {refusal.code}: {json.load(refusal)['message']}")
    except URLError as error:
        sys.exit(f"{url}: {error.reason}")


def main(address: str, game: str = "doudizhu") -> None:
    server, _, key = address.partition("/#")
    table = ask(f"{server}/api/tables", key, {"game": game, "seats": ["human", "greedy"]})
    [token] = table["tokens"].values()

    state = ask(f"{server}/api/seat", token)
    while not state["over"]:
        if state["legal"]:
            move = random.choice(state["legal"])  # A better player would look at state["view"].
            ask(f"{server}/api/seat/move", token, {"move": move, "version": state["version"]})
        # The server holds this answer back until something has changed.
        state = ask(f"{server}/api/seat?after={state['version']}", token)

    print(json.dumps(ask(f"{server}/api/seat/record", token)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
