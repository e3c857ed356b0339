"""`verify`, cut by file."""

from ._arguments import Request
from ._inputs import cut
from ._outputs import uses_stdout
from ._plan import plan
from ._reports import Census
from ._run import results_of
from ._tables import open_table
from ._terminal import TROUBLE, counted, say, show

_VERDICTS = ("legal", "partial", "illegal", "unreadable")


def run(request: Request) -> int:
    files = plan(request, request.operands)
    has_text = not uses_stdout(request.outputs.values())
    to_explain = request.explain if has_text else 0
    shards = cut(request, files, [f"--explain={to_explain}"], ["csv"] if request.outputs else [])

    status = 0
    census = Census()
    with open_table(request.outputs.get("--csv")) as table:
        with results_of(request, shards, len(shards)) as results:
            for result in results:
                reports = result.reports
                for message in reports.messages:
                    say(message.text)
                status = max(status, result.status)
                if reports.census is None:
                    return TROUBLE
                if reports.census.records() == 0:
                    continue
                explanations = [said.text for said in reports.texts if said.topic == "explanation"][
                    :to_explain
                ]
                to_explain -= len(explanations)
                show("".join(explanations).encode())
                census.add(reports.census)
                if table is not None:
                    table.add(result.open("csv"))
        if census.records() and table is not None:
            table.finish()
    if census.records() and has_text:
        show(_conclusion(census, request.explain).encode())
    return status


def _conclusion(census: Census, explained: int) -> str:
    counts = census.verdicts
    *others, last = (f"{counts[verdict]:,} {verdict}" for verdict in _VERDICTS if counts[verdict])
    verdicts = f"{', '.join(others)} and {last}" if others else last
    text = f"{counted(census.records(), 'record')}: {verdicts}.\n"
    checked = "was checked against its" if census.seed_checked == 1 else "were checked against their"
    text += f"{counted(census.seed_checked, 'deal')} {checked} seed.\n"
    if counts["illegal"] > explained > 0:
        text += f"The first {explained} illegal ones are explained above; "
        text += "--explain N shows more, and --csv lists all.\n"
    return text
