import json

from games.actions import lobby, resignation
from games.tables import exports, store
from tests.games.helpers import open_game, play_until, start_game, view
from tests.web.tab import Tab


def test_the_result_the_replay_the_export_and_a_rematch(people):
    game_id = start_game(people[:2], rules={"rounds": 1})
    path, dealt = f"/games/{game_id}", [view(game_id, user)["you"]["hand"] for user in people[:2]]
    first_rows = [row["cards"][0] for row in view(game_id)["rows"]]
    ana, ben = Tab(people[0]), Tab(people[1])
    assert [ana.open(path + part).status for part in ("/replay", "/export")] == [409, 409]
    ended = play_until(game_id)
    [winner] = ended["winners"]
    assert ["You won!" in tab.open(path).text for tab in (ana, ben)] == [winner == 1, winner == 2]
    assert ana.html.count("<polyline") == 2

    assert ana.open(f"{path}/replay").page.cards == [*first_rows, *dealt[0], *dealt[1]]
    assert "Turn 1:" in ana.open(f"{path}/replay?frame=2").text
    assert ana.open(f"{path}/replay?frame=two").status == 400
    assert json.loads(ana.open(f"{path}/export").html) == exports.export(store.read_table(game_id))

    offered = ana.open(path).submit("rematch").path
    assert "Go to the rematch" in ben.open(path).text
    assert ben.submit("rematch").path == offered != path
    assert ben.has_form("move")


def test_a_game_cancelled_in_play_says_why_and_can_be_replayed(people):
    game_id = start_game(people[:1], bots=["random"], rules={"preset": "logic"})
    resignation.resign(people[0], game_id)
    tab = Tab(people[0]).open(f"/games/{game_id}")
    assert "since nobody was playing it" in tab.text
    assert "The game was cancelled, since" in tab.open(f"{tab.path}/replay?frame=99").text


def test_a_game_that_never_started_has_no_replay(people):
    game_id = open_game(people[0], visibility="public")
    lobby.leave(people[0], game_id)
    tab = Tab(people[1]).open(f"/games/{game_id}")
    assert "The game was cancelled" in tab.text
    assert "/replay" not in tab.html
    assert tab.open(f"{tab.path}/replay").status == 409
