"""What a player at the table sees of what staff did."""

from games.actions import staff
from games.web.journal import journal
from tests.games.helpers import arrange, events, move, start_game, view
from tests.web.tab import Tab


def arranged(people):
    game_id = start_game(people[:2])
    arrange(game_id, [[12], [21], [30], [40]], [[45, 46, 47], [50, 51, 52]])
    return game_id


def test_a_move_made_for_a_player_is_told_with_its_turn(people):
    game_id = arranged(people)
    move(game_id, people[1])
    staff.move_for_missing(game_id)
    [latest] = journal(events(game_id, people[0]), view(game_id, people[0]), None)["news"]
    assert [line.event["type"] for line in latest[:2]] == ["moved_for_player", "cards_revealed"]


def test_a_move_does_not_look_lost_during_a_pause(people):
    game_id = arranged(people)
    move(game_id, people[0], card=46)
    staff.pause(game_id)
    assert "Your move is kept: Card 46." in Tab(people[0]).open(f"/games/{game_id}").text
