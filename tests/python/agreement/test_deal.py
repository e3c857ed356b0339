"""`deal`, the columns of the deal, the wider conditions, and `solve --contract`."""

import json
import subprocess
from collections import Counter

import pytest
from endplay.evaluate import hcp
from endplay.types import Player

from support import ROOT, questions
from support.browser import every_game
from support.double_dummy import rows_of
from support.questions import WEST, boards_in, records_of, where

FIXTURES = ROOT / "fixtures"


@pytest.fixture
def deal(kibitzer):
    def records(game, count, *arguments):
        return records_of(kibitzer("deal", game, "--seed", 1, "-n", count, *arguments, "-o", "-"))

    return records


@pytest.fixture
def refusal(binary):
    """A function that runs the program, expects exit code 2, and returns its standard error."""

    def run(*arguments):
        command = [binary, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 2, done.stderr
        return done.stderr

    return run


@pytest.fixture
def log(tmp_path):
    return tmp_path / "deals.jsonl"


@pytest.fixture
def columns(kibitzer, log):
    """A function that deals into `log`, and returns the rows with the columns of the deal."""

    def rows(game, count):
        kibitzer("deal", game, "--seed", 1, "-n", count, "-o", log)
        return rows_of(kibitzer("stats", log, "--per-game", "-", "--deal-columns"))

    return rows


def indexes(records):
    return [int(record["index"]) for record in records]


@every_game
def test_the_deals_are_those_of_the_seed_and_can_be_verified_and_played(kibitzer, log, game):
    kibitzer("deal", game, "--seed", 1, "--start", 5, "-n", 3, "-o", log)
    dealt = records_of(log.read_text())
    simulated = records_of(kibitzer("simulate", game, "--seed", 1, "--start", 5, "-n", 3, "--log", "-"))
    played = records_of(kibitzer("simulate", game, "--deals", log, "--log", "-"))
    for ours, *others in zip(dealt, simulated, played, strict=True):
        assert [other["events"][0] for other in others] == [ours["events"][0]] * 2
        assert ours["events"][-1]["type"] == "stop"
    assert "3 deals were checked against their seed" in kibitzer("verify", log)


def test_the_threads_make_no_difference(deal):
    one, several = (deal("contract-bridge", 60, *where("hcp_S>=24"), "-j", jobs) for jobs in (1, 3))
    assert one == several
    assert indexes(one)[-1] > 2**15  # More than one batch was searched.


def test_the_columns_of_contract_bridge_are_those_of_endplay(columns, log):
    for row, board in zip(columns("contract-bridge", 50), boards_in(log), strict=True):
        hands = board.deal()
        for seat, hand in zip("NESW", (hands[player] for player in Player), strict=True):
            lengths = [len(suit) for suit in (hand.spades, hand.hearts, hand.diamonds, hand.clubs)]
            assert row[f"hand_{seat}"] == hand.to_pbn()
            assert int(row[f"hcp_{seat}"]) == hcp(hand)
            assert [
                int(row[f"{suit}_{seat}"]) for suit in ("spades", "hearts", "diamonds", "clubs")
            ] == lengths
            assert row[f"pattern_{seat}"] == "-".join(map(str, sorted(lengths, reverse=True)))
            assert int(row[f"balanced_{seat}"]) == questions.is_balanced(lengths)
        assert int(row["hcp_NS"]) == hcp(hands.north) + hcp(hands.south) == 40 - int(row["hcp_EW"])


def test_the_columns_of_doudizhu_count_the_hands_as_dealt(columns, log):
    for row, record in zip(columns("doudizhu", 100), records_of(log.read_text()), strict=True):
        start = record["events"][0]
        assert Counter(row["kitty"]) == Counter(card[-1] for card in start["kitty"])
        for seat, cards in start["hands"].items():
            ranks = Counter(card[-1] for card in cards)
            assert Counter(row[f"hand_{seat}"]) == ranks
            assert int(row[f"bombs_{seat}"]) == list(ranks.values()).count(4)
            assert int(row[f"rocket_{seat}"]) == ("B" in ranks and "R" in ranks)


@pytest.mark.parametrize(
    ("game", "column"),
    [
        ("bridge", "hand_E"),
        ("contract-bridge", "hand_S"),
        ("doudizhu", "hand_P2"),
        ("zhajinhua", "hand_P1"),
        ("beast", "layout"),
    ],
)
def test_a_cell_finds_its_own_deal_and_comes_only_when_asked_for(kibitzer, columns, log, game, column):
    cell = columns(game, 9)[4][column]
    [row] = rows_of(kibitzer("stats", log, "--per-game", "-", *where(f"{column}={cell}")))
    assert row["index"] == "4"
    assert column not in row


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("hcp_S=15..17", lambda row: 15 <= int(row["hcp_S"]) <= 17),
        ("hcp_S!=5..15", lambda row: not 5 <= int(row["hcp_S"]) <= 15),
        ("spades_S>=6 or hearts_N=0..1", lambda row: int(row["spades_S"]) >= 6 or int(row["hearts_N"]) < 2),
        ("pattern_E=4333", lambda row: row["pattern_E"] == "4-3-3-3"),
        ("vulnerable=NS", lambda row: row["vulnerable"] == "NS"),
    ],
)
def test_deal_and_stats_keep_the_same_deals(kibitzer, deal, columns, log, condition, holds):
    expected = indexes(filter(holds, columns("contract-bridge", 200)))
    assert indexes(deal("contract-bridge", len(expected), *where(condition))) == expected
    assert indexes(rows_of(kibitzer("stats", log, "--per-game", "-", *where(condition)))) == expected


def test_names_and_meta_keep_their_meaning_in_conditions(kibitzer, deal, log):
    records = deal("beast", 4)
    names = [("ann", "bob"), ("bob", "cy"), ("to be or not", "ann"), ("1..3", "cy")]
    for record, (first, second) in zip(records, names, strict=True):
        record |= {"players": {"P1": first, "P2": second}, "meta": {"layout": second}}
    log.write_text("".join(json.dumps(record) + "\n" for record in records))

    def kept(condition, *arguments):
        return indexes(rows_of(kibitzer("stats", log, "--per-game", "-", *where(condition), *arguments)))

    assert kept("player=ann") == [0, 2]
    assert kept("player!=ann") == [1, 3]
    assert kept("player=bob or player_P2=ann") == [0, 1, 2]
    assert kept("player=to be or not") == [2]
    assert kept("player==1..3") == [3]
    assert kept("layout=cy", "--meta", "layout") == [1, 3]
    assert "P1 bob, P2 cy" in kibitzer("replay", log, *where("player=cy"))


def test_a_part_of_a_hand_is_filled_up_and_the_record_claims_no_dealing(deal):
    for record in deal("doudizhu", 20, "--hand", "P1=BR", "--hand", "kitty=222", *where("bombs_P2>0")):
        start = record["events"][0]
        assert {"B", "R"} < set(start["hands"]["P1"])
        assert [card[1] for card in start["kitty"]] == ["2"] * 3
        assert len({card for hand in start["hands"].values() for card in hand}) == 51
        assert "dealing" not in record


def test_fixed_cards_rule_out_only_what_they_must(deal):
    arguments = ["--hand", "S=AK...", "--hand", "N=QJT98765432...", *where("hcp_S=7", "spades_S=2")]
    assert len(deal("contract-bridge", 1, *arguments, *where("balanced_S=1", "hcp_NS=10"))) == 1


def test_a_condition_on_the_dealer_keeps_each_deal_s_own(kibitzer, tmp_path):
    path = tmp_path / "set.pbn"
    kibitzer("deal", "contract-bridge", "--seed", 1, "-n", 5, *where("dealer=S"), "-o", path)
    assert questions.tags(path, "Dealer") == ["S"] * 5
    assert "Seed" not in path.read_text()


def test_too_few_deals_are_written_and_the_hardest_condition_is_named(refusal, log):
    conditions = where("spades_S>=2", "hcp_S>=22")
    said = refusal("deal", "contract-bridge", "--seed", 1, "-n", 99, "--tries", 5000, *conditions, "-o", log)
    assert f"only {len(records_of(log.read_text()))} of 99 deals among 5,000" in said
    assert "hcp_S>=22 fails most" in said


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("contract-bridge --where hcp_S=38", "no deal can meet hcp_S=38"),
        ("contract-bridge --where hcp_S>20 --where hcp_N>20", "would hold at least 42 points"),
        ("contract-bridge --where spades_S=7 --where hearts_S=7", "shape that is asked of South"),
        ("contract-bridge --where spades_S=7 --where spades_W=7", "at least 14 spades"),
        ("contract-bridge --where hcp_S=6 --hand S=AK...", "no deal can meet hcp_S=6 with those hands"),
        ("contract-bridge --where spades_N=12 --hand S=AK...", "no deal can meet spades_N=12"),
        ("contract-bridge --where hcp_S=17..15", "not a range from low to high"),
        ("contract-bridge --where hcp_S=15-17", "a range such as 15..17"),
        ("contract-bridge --where level=3", "unknown column of the deal `level`"),
        ("contract-bridge --where hand_S=AKQ...", "not a whole hand of 13 cards"),
        (f"contract-bridge --where hand_W={WEST}", "--hand fixes a hand"),
        ("contract-bridge --hand W=A... --hand N=A...", "--hand: N=A...: SA is given twice"),
        ("contract-bridge --hand W=AKQJT98765432.A..", "W is dealt 13 cards, and is given 14"),
        ("contract-bridge --hand X=A...", "unknown seat `X`"),
        ("doudizhu --hand P1=333 --hand P2=33", "--hand: P2=33: some card is given twice"),
        ("doudizhu --hand P1=B --where rocket_P2=1", "no deal can meet rocket_P2=1"),
        ("doudizhu --where rocket_P1=1 --where rocket_P2=1", "only one hand can hold the rocket"),
        ("doudizhu --solve", "for contract-bridge"),
        ("zhajinhua --where kind_P6=pair", "no deal can meet kind_P6=pair"),
        ("beast --hand P1=rat", "no hands that can be fixed"),
    ],
)
def test_what_cannot_be_dealt_is_refused_before_any_search(refusal, log, line, complaint):
    assert complaint in refusal("deal", *line.split(), "--tries", 1, "-o", log)
    assert not log.exists()


def test_stats_of_bare_deals_points_to_their_columns(kibitzer, columns, log):
    columns("contract-bridge", 2)
    assert "`--per-game FILE --deal-columns`" in kibitzer("stats", log)
    assert "--deal-columns" not in kibitzer("stats", FIXTURES / "legal/contract-bridge.jsonl")


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--contract 3NT", "'--contract <CONTRACT>': `3NT` is not a contract and its declarer"),
        ("--contract 8S-N --leads", "'--contract <CONTRACT>': `8S-N` is not"),
        ("--contract 3NT-N --leads", "deals.jsonl:2: --leads needs the same hand on lead"),
        ("--contract 3NT-S --contract 4S-S --leads", "--leads takes one --contract"),
        ("--leads", "--contract"),
    ],
)
def test_a_wrong_question_about_contracts_is_refused(kibitzer, refusal, log, flags, complaint):
    questions.deal_for_notrump(kibitzer, 2, log)
    assert complaint in refusal("solve", log, *flags.split())
