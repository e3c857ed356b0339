"""The bot's side of the protocol in docs/bots.md."""

import json
import os
import random
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

_PROTOCOL = 1
_STDOUT, _STDERR = 1, 2


def run_bot(
    choose: Callable[[dict[str, Any], list[str]], str | tuple[str, str]],
    *,
    name: str | None = None,
    on_start: Callable[[int], object] | None = None,
) -> None:
    """Play as an `exec:` bot until standard input closes.

    The `random` module is seeded before each game, so that a run can be repeated.
    Whatever is printed meanwhile goes to standard error.

    Args:
        choose: Takes the view and the legal moves. Returns a move, or a move and a note for the log.
        name: The bot's name in logs; by default the script's.
        on_start: Takes the bot's 64-bit seed before each game, to seed other generators or reset state.
    """
    if sys.stdin.isatty():
        player = "exec:" + shlex.join([sys.executable, *sys.orig_argv[1:]])
        print(f"This is a bot. Try: kibitzer simulate GAME -p {shlex.quote(player)}", file=sys.stderr)
    with _private_stdout() as answers:
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "hello":
                if message["protocol"] != _PROTOCOL:
                    raise RuntimeError(f"this package speaks protocol {_PROTOCOL}, not {message['protocol']}")
                print(json.dumps({"name": name or Path(sys.argv[0]).stem}), file=answers, flush=True)
            elif message["type"] == "start":
                seed = int(message["seed"])
                random.seed(seed)
                if on_start is not None:
                    on_start(seed)
            elif message["type"] == "turn":
                choice = choose(message["view"], message["legal"])
                print(json.dumps(_answer(choice)), file=answers, flush=True)


def _answer(choice: object) -> dict[str, str]:
    match choice:
        case str(move):
            return {"move": move}
        case (str(move), str(note)):
            return {"move": move, "note": note}
    raise TypeError(f"a bot's function must return a move or (move, note) as text, not {choice!r}")


@contextmanager
def _private_stdout() -> Iterator[TextIO]:
    """Take standard output for the protocol, and leave everyone else, C libraries too, standard error."""
    with open(os.dup(_STDOUT), "w", encoding="utf-8") as private:
        os.dup2(_STDERR, _STDOUT)
        # Only now, so that what was printed earlier and is still buffered is diverted too.
        sys.stdout.flush()
        try:
            with redirect_stdout(sys.stderr):
                yield private
        finally:
            os.dup2(private.fileno(), _STDOUT)
