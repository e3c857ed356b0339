"""Files that start like a log, and that added records would ruin."""

import json

from support import ROOT

LOG = ROOT / "fixtures/legal/beast.jsonl"
OTHER_JSON = ["tally", "indented", "wrapped", "decisions"]


def other_json(kibitzer, kind):
    if kind == "tally":
        return kibitzer("simulate", "beast", "--seed=1", "--tally", "-")
    if kind == "decisions":
        return kibitzer("convert", LOG, "--to", "decisions", "-o", "-")
    line = kibitzer("simulate", "beast", "--seed=1", "--log", "-")
    return (
        json.dumps(json.loads(line), indent=2) if kind == "indented" else line.replace('{"type"', '\n{"type"')
    )
