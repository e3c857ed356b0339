"""A bot for any game: kibitzer match doudizhu 'exec:python3 examples/bot.py' random"""

import json
import random
import sys

chance = random.Random()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"name": "longest"}), flush=True)
    elif message["type"] == "start":
        chance.seed(message["seed"])  # So that a run can be repeated.
    elif message["type"] == "turn":
        # The longest move sheds the most cards in Dou Dizhu. In Beast chess an `x` marks an attack.
        moves = [move for move in message["legal"] if move != "pass"] or ["pass"]
        chance.shuffle(moves)
        move = max(moves, key=lambda move: (len(move), "x" in move))
        print(json.dumps({"move": move, "note": f"the longest of {len(moves)}"}), flush=True)
