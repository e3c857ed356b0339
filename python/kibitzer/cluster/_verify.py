"""`verify`, cut by file."""

import re
from collections import Counter

from ._arguments import Request
from ._inputs import cut, found_nothing, list_files
from ._outputs import check_outputs, uses_stdout
from ._run import results_of
from ._tables import open_table
from ._terminal import TROUBLE, counted, say, show

_VERDICTS = ("legal", "partial", "illegal", "unreadable")
_EXPLANATION = re.compile(rb"^illegal\[.*?\n\n", re.MULTILINE | re.DOTALL)
_COUNT = re.compile(rf"([\d,]+) ({'|'.join(_VERDICTS)}|deal)")


def run(request: Request) -> int:
    files = list_files(request.operands)
    check_outputs(request.outputs.values(), files)
    has_text = not uses_stdout(request.outputs.values())
    to_explain = request.explain if has_text else 0
    shards = cut(request, files, [f"--explain={to_explain}"], ["csv"] if request.outputs else [])

    status, census = 0, Counter[str]()
    with open_table(request.outputs.get("--csv")) as table:
        with results_of(request, shards, len(shards)) as results:
            for result in results:
                for message in result.messages:
                    say(message)
                status = max(status, result.status)
                if not result.text:
                    if found_nothing(result):
                        continue
                    return TROUBLE
                explanations = _EXPLANATION.findall(result.text)[:to_explain]
                to_explain -= len(explanations)
                show(b"".join(explanations))
                census += _read_census(result.text)
                if table is not None:
                    table.add(result.open("csv"))
        if census and table is not None:
            table.finish()
    if census and has_text:
        show(_conclusion(census, request.explain).encode())
    return status


def _read_census(text: bytes) -> Counter[str]:
    """The numbers in a shard's conclusion: of each verdict, and under `deal` of deals checked."""
    verdicts_and_deals = _EXPLANATION.sub(b"", text).decode().splitlines()[:2]
    counts = _COUNT.findall(" ".join(verdicts_and_deals))
    return Counter({what: int(number.replace(",", "")) for number, what in counts})


def _conclusion(census: Counter[str], explained: int) -> str:
    *others, last = (f"{census[verdict]:,} {verdict}" for verdict in _VERDICTS if census[verdict])
    verdicts = f"{', '.join(others)} and {last}" if others else last
    text = f"{counted(sum(census[verdict] for verdict in _VERDICTS), 'record')}: {verdicts}.\n"
    checked = "was checked against its" if census["deal"] == 1 else "were checked against their"
    text += f"{counted(census['deal'], 'deal')} {checked} seed.\n"
    if census["illegal"] > explained > 0:
        text += f"The first {explained} illegal ones are explained above; "
        text += "--explain N shows more, and --csv lists all.\n"
    return text
