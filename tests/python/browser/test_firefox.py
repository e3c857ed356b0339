"""A whole game and the viewer, in a second browser."""

import pytest

from support import ROOT
from support.browser import RIGHT
from support.firefox import start_firefox
from support.served import ALONE, VISIBLE_POINT, ambitious, running_server, selectors_of, wait_for
from support.sight import UNREADABLE


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with start_firefox(tmp_path_factory.mktemp("profile")) as running:
        yield running


def press(firefox, selector):
    wait_for(lambda: firefox.count(selector))
    firefox.click_at(firefox.run(VISIBLE_POINT, selector))


@pytest.mark.parametrize(("game", "screen"), [("contract-bridge", (1366, 650)), ("doudizhu", (740, 360))])
def test_a_whole_game_is_played_and_reviewed(binary, firefox, game, screen):
    with running_server(binary) as server:
        [token] = server.open_table(game, ALONE)
        firefox.open(f"{server.origin}/table#{token}", *screen)
        choose = ambitious()
        while wait_for(lambda: firefox.count(".in-turn, .again")) and not firefox.count(".again"):
            steps = firefox.count(".move-list p")
            assert firefox.run(UNREADABLE) == []
            for selector in selectors_of(choose(server.ask(token, "/api/seat")["legal"])):
                press(firefox, selector)
            wait_for(lambda steps=steps: firefox.count(".move-list p") > steps)
        assert firefox.count(".felt .points") == len(server.ask(token, "/api/seat")["scores"])
        press(firefox, ".to-review")
        wait_for(lambda: firefox.count(".reviewed"))
        assert (firefox.run(UNREADABLE), firefox.errors) == ([], [])
        firefox.open("about:blank", *screen)


def test_the_viewer_steps_to_the_end(kibitzer, firefox, tmp_path):
    page = tmp_path / "game.html"
    kibitzer("replay", ROOT / "fixtures/legal/beast.jsonl", "--html", page)
    firefox.open(page.as_uri(), 1200, 800)
    last = int(firefox.run("return arguments[0].max", ".scrub input"))
    firefox.press(RIGHT * (last - 1))
    assert firefox.count(".ending:not([hidden])") == 0
    firefox.press(RIGHT)
    assert firefox.count(".ending:not([hidden]) dd") == 2
    assert (firefox.run(UNREADABLE), firefox.errors) == ([], [])
