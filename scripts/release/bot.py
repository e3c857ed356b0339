"""A bot that writes all it is sent to `heard-SEAT.txt`. With `cheat`, it answers with no legal move."""

import json
import sys

unsaved = []
seat = None
for line in sys.stdin:
    message = json.loads(line)
    unsaved.append(line)
    if message["type"] == "start":
        seat = message["seat"]
    if seat:
        with open(f"heard-{seat}.txt", "a", encoding="utf-8") as heard:
            heard.writelines(unsaved)
        unsaved.clear()
    if message["type"] == "hello":
        print(json.dumps({"name": "listener"}), flush=True)
    elif message["type"] == "turn":
        legal = message["legal"]
        turn = len(message["view"]["history"])
        move = "nonsense" if "cheat" in sys.argv else legal[(7 * turn + 1) % len(legal)]
        print(json.dumps({"move": move, "note": f"turn {turn}"}), flush=True)
