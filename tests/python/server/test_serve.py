"""`kibitzer serve` as a program sees it."""

import json
import re
import select
import socket
import subprocess
import sys

import pytest

from support import ROOT
from support.serve_client import BEAST, assert_refused, faulty_bot, pass_out, receive, records_in

GAMES = ["bridge", "contract-bridge", "doudizhu", "beast", "zhajinhua"]
SEAT_ROUTES = {
    "/api/seat": None,
    "/api/seat/hint": None,
    "/api/seat/practice": {"event": 1},
    "/api/seat/record": None,
    "/api/seat/review": None,
    "/api/seat/move": {"move": "a1", "version": 0},
    "/api/seat/next": {},
}


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


# Starting


def test_the_first_line_is_the_address_with_a_fresh_key(serve):
    first, second = serve(), serve()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", first.address)
    assert first.key != second.key
    assert "warning" not in first.stop()


def test_another_address_gets_a_warning(serve):
    # 127.0.0.1 in the form of IPv6 counts as another address, yet opens nothing to other machines.
    mapped = "::ffff:127.0.0.1"
    try:
        with socket.socket(socket.AF_INET6) as probe:
            probe.bind((mapped, 0))
    except OSError:
        pytest.skip("there is no IPv6")
    server = serve("--listen", mapped)
    assert server.ask("/").status == 200
    assert "not encrypted" in server.stop()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--bot", "python3 bot.py"], "NAME=COMMAND"),
        (["--bot", "greedy=python3 bot.py"], "already means a player"),
        (["--bot", "mine=a", "--bot", "mine=b"], "two bots are named `mine`"),
        (["--bot", "mine=a", "--bot", " mine =b"], "two bots are named `mine`"),
        (["--bot", "greedy@2=python3 bot.py"], "already means a player"),
        (["--bot", " =python3 bot.py"], "NAME=COMMAND"),
        *(
            (["--origin", url], "is not an address without a path")
            for url in [
                "a.example",
                "https://a.example/x",
                "ftp://a.example",
                "https://me@a.example",
                "http://a:b",
            ]
        ),
        (["--log", "-"], "--log must name a file"),
        (["--log", "no/such/folder.jsonl"], "no/such"),
    ],
)
def test_bad_flags_are_explained(binary, tmp_path, flags, cause):
    command = [binary, "serve", "--port", "0", *flags]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_port_in_use_is_explained(binary, server):
    command = [binary, "serve", "--port", str(server.port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 2
    assert server.host in done.stderr
    assert "--port 0" in done.stderr


# Playing


def test_the_example_plays_a_legal_game(server, kibitzer, log):
    command = [sys.executable, ROOT / "examples/http_player.py", server.address]
    log.write_bytes(subprocess.check_output(command))
    assert "1 record: 1 legal" in kibitzer("verify", log)


def test_games_and_players_are_listed(serve):
    server = serve("--bot", faulty_bot("honest"))
    answer = server.ask("/api/games", server.key)
    assert [game["name"] for game in answer.body["games"]] == GAMES
    assert answer.body["players"] == ["human", "random", "greedy", "search", "expert", "mine"]
    assert "faulty.py" not in answer.text
    assert server.ask("/api/games", server.open("beast", "human")[0].token).body == answer.body


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_an_ordinary_record(serve, kibitzer, log, game):
    [seat] = serve("--log", log).open(game, "human", "greedy", seed=3)
    assert seat.get()["scores"] is None
    last = seat.play_out()
    assert last["legal"] == []
    assert last["to_act"] is None
    assert records_in(log) == [seat.get("/record")]
    assert "1 record: 1 legal" in kibitzer("verify", log)
    move_list = json.loads(kibitzer("convert", log, "--to", "moves", "-o", "-"))
    assert move_list["scores"] == last["scores"]
    assert move_list["moves"] == [turn["move"] for turn in last["view"]["history"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_plays_its_game_0_and_is_kept_until_the_end(server, kibitzer, game):
    seed = "918273645546372819"
    [seat] = server.open(game, "human", "random", seed=seed)
    while not (state := seat.wait())["over"]:
        assert seed not in seat.ask(f"?story={len(state['view']['history'])}").text
        assert seat.move(state["legal"][0], state["version"]).status == 200
    record = seat.get("/record")
    simulated = json.loads(kibitzer("simulate", game, "--seed", seed, "--log", "-"))
    assert (record["seed"], record["index"]) == (seed, 0)
    assert record["events"][0] == simulated["events"][0]
    assert seed in seat.ask("?story=0").text


def test_people_are_told_of_a_seed_that_the_opener_chose(server):
    seats = server.open("doudizhu", "human", seed=1)
    assert [seat.get()["seeded"] for seat in seats] == [True] * 3
    for seat in seats:
        seat.move("pass")
    assert seats[0].get("/record")["meta"] == {"seeded": True}

    # The next deal has a seed that nobody chose.
    for seat in seats:
        seat.ask("/next", {})
    assert [seat.get()["seeded"] for seat in seats] == [False] * 3


@pytest.mark.parametrize(("other", "seed"), [("human", None), ("greedy", 1)])
def test_a_table_is_not_seeded_without_both_a_seed_and_a_guest(serve, log, other, seed):
    server = serve("--log", log)
    assert server.open("beast", "human", other, seed=seed)[0].get()["seeded"] is False
    server.stop()
    assert "meta" not in records_in(log)[0]


def test_a_seat_is_sent_only_its_own_cards(server):
    north, east, _, _ = server.open("bridge", "human")
    sent = north.ask("?story=0").text
    assert all(f'"{card}"' in sent for card in north.get()["view"]["hand"])
    assert not any(f'"{card}"' in sent for card in east.get()["view"]["hand"])


@pytest.mark.parametrize("rules", ["rlcard", {"bidding": "none"}])
def test_rules_are_a_preset_or_switches(server, rules):
    [seat] = server.open("doudizhu", "human", "greedy", rules=rules)
    assert seat.get()["view"]["phase"] == "play"


def test_the_declarer_plays_dummy(server):
    north, east, south, west = server.open("contract-bridge", "human", seed=1)
    for seat, move in [(north, "1NT"), (east, "pass"), (south, "pass"), (west, "pass"), (east, "HJ")]:
        assert seat.move(move).status == 200
    assert_refused(south.move("HK"), 409, "North's turn")
    assert set(north.get()["legal"]) == {"HK", "H9", "H6"}
    assert north.move("HK").status == 200


def test_after_waits_for_a_later_version(server):
    first, second = server.open("beast", "human")
    version = second.get()["version"]
    waiting = server.send(f"/api/seat?after={version}", second.token)
    assert second.get()["legal"] == []
    assert select.select([waiting.sock], [], [], 0.2)[0] == []
    later = first.move("a1").body["version"]
    woken = receive(waiting).body
    assert woken["version"] == later > version
    assert "a2" in woken["legal"]
    assert second.get(f"?after={version}") == woken


def test_a_story_can_be_fetched_from_a_step_on(server):
    first, second = server.open("beast", "human")
    first.move("a1")
    second.move("b1")
    rest = first.get("?story=2")["story"]
    assert rest["firstStep"] == 2
    assert rest["steps"] == first.get("?story=0")["story"]["steps"][2:]
    assert [step["move"] for step in rest["steps"]] == ["b1"]


def test_a_hint_is_a_legal_move_and_changes_nothing(server):
    first, second, _ = server.open("doudizhu", "human", seed=1, hints=True)
    before, hint = first.get(), first.get("/hint")
    assert hint["move"] in before["legal"]
    assert first.get() == before
    assert_refused(second.ask("/hint"), 409, "P1's turn")
    assert first.ask("/move", hint).status == 200


def test_a_review_judges_the_seats_own_moves(server):
    [seat] = server.open("zhajinhua", "human", "greedy", seed=3)
    assert_refused(seat.ask("/review"), 409, "not over")
    history = seat.play_out()["view"]["history"]
    reviewed = [(move["seat"], move["move"]) for move in seat.get("/review")["review"]["moves"]]
    assert reviewed == [("P1", turn["move"]) for turn in history if turn["seat"] == "P1"]


def test_the_next_deal_waits_for_everyone_and_has_another_seed(serve, log):
    server = serve("--log", log)
    first, second, third = pass_out(server)
    for seat in (first, first, second):
        assert seat.ask("/next", {}).status == 200
    waiting = third.get()
    assert (waiting["over"], waiting["ready"], waiting["games_played"]) == (True, ["P1", "P2"], 0)
    assert third.ask("/next", {}).body["version"] > waiting["version"]
    playing = third.get()
    assert (playing["over"], playing["ready"], playing["games_played"]) == (False, [], 1)
    assert_refused(first.ask("/next", {}), 409, "not over")
    server.stop()
    old, new = records_in(log)
    assert old["seed"] != new["seed"]


def test_a_name_comes_back_as_json_text(server):
    name = "</script><b>x"
    [seat] = server.open("zhajinhua", "human", "greedy", names=[name])
    answer = seat.ask("?story=0")
    assert answer.headers["Content-Type"] == "application/json"
    assert answer.body["story"]["seats"][0]["player"] == name
    seat.play_out()
    assert seat.get("/record")["players"]["P1"] == name


def test_different_players_have_different_names(serve, log):
    # Both bots call themselves `honest`.
    server = serve("--log", log, "--bot", faulty_bot("honest"), "--bot", " not " + faulty_bot("honest"))
    server.open("bridge", "human", "mine", "not mine", names=[" Ann\u3000"])
    server.open("bridge", "human", names=[None, "Ann", " ", "human"])
    server.stop()
    assert [list(record["players"].values()) for record in records_in(log)] == [
        ["Ann", "mine", "not mine", "not mine"],
        ["human", "Ann", "human#2", "human#3"],
    ]


def test_a_person_cannot_take_another_players_name(serve):
    server = serve("--bot", faulty_bot("honest"))
    for name in [
        "greedy@1",
        " random",
        "greedy@2",
        "search:200@1",
        "human#2",
        "mine",
        "mine ",
        "Ann",
        " Ann",
    ]:
        answer = server.ask("/api/tables", server.key, BEAST | {"names": ["Ann", name]})
        assert_refused(answer, 400, f"names: P2: `{name.strip()}`")
    assert server.open("beast", "human", names=["greedy Gus", "random@example.org"])


@pytest.mark.parametrize("path", ["/", "/app.js", "/api/games", "/api/seat", "/api/seat/record", "/nowhere"])
def test_head_is_get_without_the_body(server, path):
    token = server.open("beast", "human")[0].token
    got = server.ask(path, token)
    request = f"HEAD {path} HTTP/1.1\r\nHost: {server.host}\r\nAuthorization: Bearer {token}\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as client, client.makefile("rb") as answer:
        client.sendall(f"{request}Connection: close\r\n\r\n".encode())
        head, body = answer.read().decode().split("\r\n\r\n")
    assert head.startswith(f"HTTP/1.1 {got.status} ")
    assert f"content-length: {len(got.text.encode())}" in head.splitlines()
    assert f"content-type: {got.headers['Content-Type']}" in head.splitlines()
    assert body == ""


@pytest.mark.parametrize("path", ["/", "/table", "/app.js", "/app.css", "/api/seat", "/nowhere"])
def test_every_answer_has_a_security_policy(server, path):
    answer = server.ask(path)
    policy = answer.headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert server.key not in answer.text


# Refusals


def test_a_table_needs_the_key(server):
    token = server.open("beast", "human")[0].token
    for secret in (None, "", "0" * 32, server.key[:-1], token):
        answer = server.ask("/api/tables", secret, BEAST)
        assert_refused(answer, 401, "the key")
        assert answer.headers["WWW-Authenticate"] == "Bearer"
    assert_refused(server.ask("/api/games"), 401, "the key")


@pytest.mark.parametrize(("route", "body"), SEAT_ROUTES.items())
def test_a_seat_needs_its_token(server, route, body):
    seat, other = server.open("beast", "human")
    assert re.fullmatch("[0-9a-f]{32}", seat.token)
    assert seat.token != other.token
    for secret in (None, "", "0" * 32, seat.token[:-1], server.key):
        assert_refused(server.ask(route, secret, body), 401, "the token")


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "localhost.other.example", ""])
def test_a_foreign_host_is_refused(server, host):
    assert_refused(server.ask("/", Host=host), 403, "`Host`")
    assert_refused(server.ask("/api/tables", server.key, BEAST, Host=host), 403, "`Host`")


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(server, origin):
    assert_refused(server.ask("/api/tables", server.key, BEAST, Origin=origin), 403, "`Origin`")


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "[::1]"])
def test_the_servers_own_pages_are_let_in(server, name):
    host = f"{name}:{server.port}"
    assert server.ask("/api/tables", server.key, BEAST, Host=host, Origin=f"http://{host}").status == 201


@pytest.mark.parametrize(
    ("given", "public", "neighbour"),
    [
        ("https://Cards.example:443/", "https://cards.example", "http://cards.example"),
        ("https://cards.example:8443", "https://cards.example:8443", "https://cards.example"),
    ],
)
def test_the_pages_of_a_proxy_are_let_in(serve, given, public, neighbour):
    server = serve("--origin", given)
    assert server.address == f"{public}/#{server.key}"
    # A proxy puts in the server's address, or passes on the public one with or without its port.
    for host in (server.host, public.removeprefix("https://"), "cards.example"):
        assert server.ask("/", Host=host).status == 200
        assert server.ask("/api/tables", server.key, BEAST, Host=host, Origin=public).status == 201
        for other in (neighbour, "https://other.example"):
            assert_refused(
                server.ask("/api/tables", server.key, BEAST, Host=host, Origin=other), 403, "`Origin`"
            )
    assert_refused(server.ask("/", Host="other.example"), 403, "`Host`")


def test_unknown_routes_and_methods_are_refused(server):
    assert_refused(server.ask("/api/table", server.key), 404, "no such route")
    assert_refused(server.ask("/api/tables", server.key), 405, "takes no GET")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("POST", "/", "GET,HEAD"), ("DELETE", "/api/seat", "GET,HEAD"), ("PUT", "/api/seat/move", "POST")],
)
def test_a_refused_method_is_told_the_others(server, method, path, allowed):
    answer = server.ask(path, method=method)
    assert (answer.status, answer.headers["Allow"]) == (405, allowed)


def test_a_move_out_of_turn_or_with_an_old_version_is_refused(server):
    first, second = server.open("beast", "human")
    old = first.get()["version"]
    assert_refused(second.move("a1"), 409, "P1's turn")
    assert first.move("a1").status == 200
    assert second.move("a2").status == 200
    assert_refused(first.move("a3", old), 409, f"not {old}")
    assert [turn["move"] for turn in first.get()["view"]["history"]] == ["a1", "a2"]


def test_a_move_after_the_end_is_refused(server):
    assert_refused(pass_out(server)[0].move("pass"), 409, "the game is over")


def test_the_record_is_refused_before_the_end(server):
    assert_refused(server.open("beast", "human")[0].ask("/record"), 409, "not over")


@pytest.mark.parametrize(
    ("move", "rule", "cause"),
    [("S9", "must_follow_suit", "Clubs"), ("C1", "card_not_held", "1 of Clubs"), ("hm", "unreadable", "hm")],
)
def test_an_illegal_move_gets_its_rule_and_changes_nothing(server, move, rule, cause):
    _, east, south, _ = server.open("bridge", "human", seed=1)
    assert east.move("C9").status == 200
    before = south.get()
    answer = south.move(move)
    assert_refused(answer, 422, cause)
    assert answer.body["rule"] == rule
    assert south.get() == before


def test_a_body_may_have_64_kib(server):
    largest = json.dumps(BEAST).encode().ljust(64 * 1024)
    assert server.ask("/api/tables", server.key, largest).status == 201
    assert_refused(server.ask("/api/tables", server.key, largest + b" "), 413, "64 KiB")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "line 1 column 0"),
        (b'{"game": beast}', "line 1 column 10"),
        (b'{"game": "\xff"}', "unicode"),
        ({"game": "beast"}, "missing field `seats`"),
        (BEAST | {"sead": 1}, "unknown field `sead`"),
        (BEAST | {"game": "chess"}, "unknown game `chess`"),
        (BEAST | {"seats": []}, "seats: "),
        (BEAST | {"seats": ["human"] * 3}, "seats: "),
        (BEAST | {"seats": ["human", "gredy"]}, "unknown player `gredy`"),
        (BEAST | {"rules": "wild"}, "wild"),
        (BEAST | {"rules": {"quiet_limit": 0}}, "quiet_limit"),
        (BEAST | {"seed": -1}, "seed: "),
        (BEAST | {"names": ["a", "b", "c"]}, "names: "),
        (BEAST | {"names": ["a" * 101]}, "names: "),
        (BEAST | {"seats": ["human", "greedy"], "names": ["a", "b"]}, "names: P2"),
    ],
)
def test_a_bad_order_gets_its_cause(server, body, cause):
    assert_refused(server.ask("/api/tables", server.key, body), 400, cause)


def test_a_bad_request_of_a_seat_gets_its_cause(server):
    seat, _ = server.open("beast", "human")
    assert_refused(seat.ask("/move", {"move": "a1"}), 400, "missing field `version`")
    assert_refused(seat.ask("?after=soon"), 400, "after: ")


def test_a_request_cannot_name_a_command(serve, tmp_path):
    server, trace = serve("--bot", faulty_bot("honest")), tmp_path / "ran"
    for prefix in ("exec:", "", "mine:", "mine ", "search:", "human@exec:"):
        order = BEAST | {"seats": ["human", f"{prefix}touch {trace}"]}
        assert_refused(server.ask("/api/tables", server.key, order), 400, "seats: ")
    assert not trace.exists()


def test_the_effort_of_search_is_capped(server):
    [seat] = server.open("beast", "human", "search:1000000")
    assert seat.get("?story=0")["story"]["seats"][1]["player"] == "search:50000@1"


def test_there_is_room_for_1000_open_tables(server):
    finished = pass_out(server)
    tables = [server.open("doudizhu", "human", seed=1) for _ in range(1000)]
    assert_refused(server.ask("/api/tables", server.key, BEAST), 429, "1,000 tables")
    assert_refused(finished[0].ask("/next", {}), 429, "1,000 tables")
    for seat in tables[0]:
        assert seat.move("pass").status == 200
    assert server.ask("/api/tables", server.key, BEAST).status == 201
    assert server.ask("/api/tables", server.key, BEAST).status == 429


# Bots, and others who are slow


def test_a_bot_plays_and_its_notes_are_kept_until_the_end(serve):
    [seat] = serve("--bot", faulty_bot("honest")).open("bridge", "human", "mine", seed=1)
    assert seat.wait()["view"]["history"]
    assert "thought" not in seat.ask("?story=0").text
    assert sum(seat.play_out()["scores"].values()) == 13
    assert seat.get("/record")["players"]["E"] == "mine"
    assert "thought" in seat.ask("?story=0").text


@pytest.mark.parametrize(("mode", "reason"), [("crash", "crash"), ("babble", "illegal_move")])
def test_a_faulty_bot_forfeits(serve, mode, reason):
    server = serve("--bot", faulty_bot(mode))
    [seat] = server.open("beast", "mine", "human")
    assert seat.wait()["scores"] is None
    assert seat.get("/record")["events"][-1] == {"type": "stop", "reason": reason, "seat": "P1"}
    assert f"forfeits by {reason}" in server.stop()


@pytest.mark.parametrize("bot", [faulty_bot("no-start"), "mine=./no-such-bot.py"], ids=["exits", "absent"])
def test_a_bot_that_never_starts_opens_no_table(serve, log, bot):
    server = serve("--bot", bot, "--log", log)
    answer = server.ask("/api/tables", server.key, BEAST | {"seats": ["human", "mine"]})
    assert_refused(answer, 502, "could not be started")
    assert ".py" not in answer.text
    pass_out(server)
    assert ".py" in server.stop()
    assert len(records_in(log)) == 1


def test_a_slow_bot_holds_up_no_other_table(serve, log):
    server = serve("--bot", faulty_bot("hang"), "--move-time", 600, "--log", log)
    [waiting] = server.open("beast", "mine", "human")
    assert server.open("zhajinhua", "human", "greedy")[0].play_out()["scores"]
    assert waiting.get()["to_act"] == "P1"
    assert_refused(waiting.move("a1"), 409, "P1's turn")
    assert "survived" not in server.stop()
    assert records_in(log)[-1]["events"][-1] == {"type": "stop", "reason": "quit"}


@pytest.mark.parametrize("sent", [20, -5], ids=["headers", "body"])
def test_a_half_sent_request_holds_up_no_other_table(server, sent):
    seat, _ = server.open("beast", "human")
    body = json.dumps({"move": "a1", "version": seat.get()["version"]})
    headers = f"Host: {server.host}\r\nAuthorization: Bearer {seat.token}\r\nContent-Length: {len(body)}"
    request = f"POST /api/seat/move HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()
    with socket.create_connection(("127.0.0.1", server.port)) as slow, slow.makefile("rb") as answer:
        slow.sendall(request[:sent])
        assert pass_out(server)[0].get()["over"]
        assert seat.get()["view"]["history"] == []
        slow.sendall(request[sent:])
        assert answer.readline() == b"HTTP/1.1 200 OK\r\n"
