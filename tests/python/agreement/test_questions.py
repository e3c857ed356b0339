"""`deal` against exact chances, `solve --contract` against DDS, and `audit` and `rank` on large logs.

`scripts/check questions` runs these at full size, and shows what they print.
"""

import random
import re
import shutil
import subprocess

import pytest

from support import questions, size

MOST_MEBIBYTES = 512


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.mark.parametrize("name", questions.SHARES)
def test_the_share_that_meets_a_condition_is_its_chance(kibitzer, tmp_path, name):
    tries = size(200_000, 10_000_000)
    errors = questions.check_share(kibitzer, name, tries, tmp_path)
    print(f"{errors:+.2f} standard errors from the exact value, over {tries:,} deals")


def test_the_cards_around_a_fixed_hand_are_uniform(kibitzer):
    deals = size(5000, 200_000)
    of_places, of_splits = questions.check_uniformity(kibitzer, deals)
    print(f"over {deals:,} deals, p is {of_places:.3f} for each card's seat and {of_splits:.3f} for splits")


def test_leads_and_contracts_agree_with_endplay(kibitzer, log):
    questions.deal_for_notrump(kibitzer, size(4, 100), log)
    questions.check_leads(kibitzer, log)
    questions.check_contracts(kibitzer, log)


def test_endplay_opens_the_pbn_as_a_set_of_boards(kibitzer, tmp_path):
    questions.check_pbn(kibitzer, size(17, 100), tmp_path)


def test_the_audit_seldom_fails_a_fair_log(kibitzer, log):
    logs = size(3, 1000)
    failed = 0
    for seed in range(logs):
        questions.write_server_log(kibitzer, log, seed, players=100, games_each=100)
        failed += bool(questions.failures(kibitzer, log, "--alpha", 0.05))
    print(f"{failed} of {logs:,} fair logs fail at alpha 0.05")
    assert failed <= max(1, 0.065 * logs)


def test_the_audit_names_a_favoured_player_alone(kibitzer, log):
    logs = size(1, 200)
    named = 0
    for seed in range(logs):
        questions.write_server_log(kibitzer, log, seed, players=100, games_each=400, favoured="u7")
        named += {row["player"] for row in questions.failures(kibitzer, log)} - {""} == {"u7"}
    print(f"the favoured player is named, alone, in {named} of {logs} logs")
    assert named >= 0.95 * logs


@pytest.mark.skipif(not shutil.which("/usr/bin/time"), reason="GNU time is not installed")
def test_rank_takes_little_memory(binary, tmp_path):
    games, players = size(5000, 1_000_000), size(500, 100_000)
    table = tmp_path / "players.csv"
    simulate = [binary, "simulate", "doudizhu", "-n", str(games), "--seed", "1", "--log", "-"]
    peak = tmp_path / "peak"
    rank = ["/usr/bin/time", "-f", "%M", "-o", peak, binary, "rank", "-", "--csv", table]
    dice = random.Random(1)
    with (
        subprocess.Popen(simulate, stdout=subprocess.PIPE) as source,
        subprocess.Popen(rank, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as ranker,
    ):
        for line in source.stdout:
            names = b'"players":{"P1":"u%d","P2":"u%d","P3":"u%d"}' % (*dice.sample(range(players), 3),)
            ranker.stdin.write(re.sub(rb'"players":\{.*?\}', names, line, count=1))
    assert source.returncode == ranker.returncode == 0
    ranked = len(table.read_bytes().splitlines()) - 1
    mebibytes = int(peak.read_text()) / 1024
    print(f"{games:,} games among {ranked:,} players are ranked in {mebibytes:.0f} MiB")
    assert ranked > 0.99 * players
    assert mebibytes < MOST_MEBIBYTES
