"""A scripted bot for the tests: `faulty.py MODE [child]`.

It behaves until its first turn, and then shows the fault that MODE names. The mode `spy` has none, and
copies all it is sent to standard error. `fickle` gives another name each time it starts, and is `lead-shy`.
Any other mode plays on without a fault, under that name. With `child`, it first
starts a process that outlives it.
"""

import json
import os
import subprocess
import sys
import time

ANSWERS = {
    "babble": "let me think",
    "no-move": '{"note": "hmm"}',
    "cheat": '{"move": "SA"}',
    "claim": '{"move": "claim 13"}',
}


def say(line: str) -> None:
    print(line, flush=True)


def announce_wait() -> None:
    print(f"waiting as {os.getpgrp()}", file=sys.stderr, flush=True)


def ponder() -> None:
    """Takes half a second, in short naps, so that time spent stopped does not count towards it."""
    announce_wait()
    for _ in range(10):
        time.sleep(0.05)


def hang() -> None:
    """Waits to be killed, and tells if it is not."""
    announce_wait()
    time.sleep(60)
    sys.exit("survived")


def take_turn(mode: str, legal: list[str], turn: int) -> None:
    if mode == "crash" or (mode in ("lead-shy", "fickle") and turn == 0):
        sys.exit(3)
    if mode == "mute":
        os.close(1)
    if mode in ("hang", "mute"):
        hang()
    if mode == "ponder" and turn == 0:
        ponder()
    while mode == "flood":
        sys.stdout.write("x" * 4096)
    while mode == "deaf":
        say('{"move": "pass"}')
    if mode == "claim" and "pass" in legal:
        say('{"move": "7NT"}' if "7NT" in legal else '{"move": "pass"}')
    else:
        honest = {"move": legal[(7 * turn + 1) % len(legal)], "note": f"thought {turn}"}
        say(ANSWERS.get(mode, json.dumps(honest)))


def main(mode: str, *extras: str) -> None:
    if "child" in extras:
        output = subprocess.DEVNULL if mode == "mute" else None
        subprocess.Popen(["sh", "-c", "sleep 60; echo survived >&2"], stdout=output)
    for line in sys.stdin:
        message = json.loads(line)
        if mode == "spy":
            sys.stderr.write(line)
        if message["type"] == "hello":
            if mode == "no-start":
                sys.exit("giving up")
            name = f"fickle {os.getpid()}" if mode == "fickle" else mode
            say("hi there" if mode == "no-name" else json.dumps({"name": name}))
        elif message["type"] == "turn":
            take_turn(mode, message["legal"], len(message["view"]["history"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
