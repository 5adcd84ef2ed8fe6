import itertools
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games.actions import account_changes, lobby, resignation
from games.actions.seat_settings import change_settings
from games.models import Play
from tests.games.helpers import (
    awaited_seats,
    events,
    move,
    notices,
    open_game,
    pass_time,
    play_until,
    refusal,
    start_game,
    time_left,
    url,
    view,
)


@pytest.fixture
def game(clock, users):
    return start_game(users[:3], rules={"rounds": 1})


def change_account(user, **fields):
    for name, value in fields.items():
        setattr(user, name, value)
    user.save()


def go_away(user, days):
    change_account(user, away_until=timezone.now() + timedelta(days=days) if days else None)


def test_the_bot_takes_over_at_once_from_a_player_who_resigns_and_ranks_last(game, users, apis):
    for _ in range(2):
        seen = apis[0].post(url(game, "resignation")).json()
        assert (seen["players"][0]["state"], seen["you"]["options"]) == ("resigned", [])
    assert awaited_seats(game) == [2, 3]
    assert refusal(apis[0].put(url(game, "moves", 1), {"option": 1})) == (409, "not_awaited")
    apis[0].patch(url(game, "seats", "me"), {"autopilot": False})
    seen = play_until(game)
    assert (seen["players"][0]["rank"], seen["players"][0]["state"]) == (3, "resigned")
    assert notices("game_over") == ["ben", "cat"]
    call_command("audit")


def test_a_move_made_before_resigning_stays(game, users):
    card = view(game, users[0])["you"]["hand"][6]
    move(game, users[0], card=card)
    resignation.resign(users[0], game)
    assert Play.objects.get().move == {"card": card}


def test_when_nobody_can_return_the_game_is_cancelled_at_once(users):
    game = start_game(users[:1], bots=["normal"])
    seen = resignation.resign(users[0], game).game
    assert (seen.status, seen.cancel_reason, seen.due_at) == ("cancelled", "abandoned", None)
    call_command("audit")


def test_play_goes_on_at_once_when_the_only_awaited_player_is_deactivated(game, users):
    move(game, users[0])
    move(game, users[1])
    change_account(users[2], is_active=False)
    assert (view(game)["step"] > 1, view(game)["players"][2]["state"]) == (True, "resigned")


def test_a_deleted_hosts_games_and_history_stay_without_their_name(game, users, apis):
    waiting = open_game(users[0], 3, visibility="public")
    lobby.join(users[1], waiting)
    play_until(game, lambda seen: seen["turn"] == 2)
    history = events(game, users[1])
    change_account(users[0], deleted_at=timezone.now(), is_active=False)

    host = view(game)["players"][0]
    assert (host["name"], host["user_id"], host["state"]) == ("Former player", None, "resigned")
    assert events(game, users[1])[: len(history)] == history
    assert [player["name"] for player in view(waiting)["players"]] == ["ben"]
    assert play_until(game)["status"] == "finished"
    for path in ([], ["events"], ["export"]):
        assert b'"ana"' not in apis[1].get(url(game, *path)).content


def test_with_only_autopilots_a_game_pauses_and_resumes_with_the_time_it_had(game, users, clock):
    pass_time(clock, hours=47)
    for user in users[:3]:
        change_settings(user, game, autopilot=True)
    seen = view(game)
    assert (seen["status"], seen["pause_reason"]) == ("paused", "absent")
    assert (seen["phase"], seen["deadline"], awaited_seats(game)) == (None, None, [])
    pass_time(clock, days=29)
    change_settings(users[1], game, autopilot=False)
    assert (view(game)["status"], time_left(game)) == ("active", timedelta(hours=1))
    move(game, users[1])
    assert view(game)["step"] > 1


def test_a_move_resumes_a_game_that_paused_for_absence_and_counts(users, apis):
    game = start_game(users[:1], bots=["normal"])
    change_settings(users[0], game, autopilot=True)
    assert apis[0].put(url(game, "moves", 1), {"option": 1}).status_code == 200
    assert Play.objects.get(step=1, seat__number=1).source == "player"


def test_a_game_that_everyone_left_is_cancelled_after_thirty_days(game, clock):
    for _ in range(2):
        pass_time(clock, days=2)
    assert view(game)["status"] == "paused"
    pass_time(clock, days=30, seconds=-1)
    assert view(game)["status"] == "paused"
    pass_time(clock, seconds=1)
    assert (view(game)["status"], view(game)["secret"] is None) == ("cancelled", False)
    call_command("audit")


def test_a_vacation_stops_the_clock_and_the_others_can_see_it(game, users, clock):
    pass_time(clock, days=1)
    go_away(users[0], 10)
    ana = view(game, users[1])["players"][0]
    assert (ana["state"], ana["away_until"]) == ("away", "2027-01-12T12:00:00Z")
    pass_time(clock, days=10)
    assert (view(game)["players"][0]["state"], time_left(game)) == ("playing", timedelta(days=1))
    assert notices("reminder") == []
    pass_time(clock, days=1)
    assert len(events(game, type="moved_for_player")) == 3


def test_a_vacation_holds_only_the_deadlines_that_wait_for_that_player(game, users):
    move(game, users[0])
    go_away(users[0], 10)
    assert time_left(game) == timedelta(days=2)
    play_until(game, lambda seen: seen["turn"] == 2 and seen["phase"] == "choose_card")
    assert time_left(game) == timedelta(days=12)
    assert events(game, type="step_opened")[-1]["deadline"] == view(game)["deadline"]


@pytest.mark.parametrize("comes_back", [move, lambda game, user: go_away(user, 0)])
def test_a_hold_that_ends_early_does_not_surprise_the_others(game, users, clock, comes_back):
    pass_time(clock, hours=47)
    go_away(users[0], 10)
    pass_time(clock, days=3)
    comes_back(game, users[0])
    assert time_left(game) == timedelta(hours=12)


def test_leaving_and_returning_at_once_gains_a_player_no_time(game, users, clock):
    move(game, users[1])
    move(game, users[2])
    pass_time(clock, hours=47)
    go_away(users[0], 10)
    go_away(users[0], 0)
    assert time_left(game) == timedelta(hours=1)


def test_a_host_can_rule_vacations_out(clock, users):
    go_away(users[0], 10)
    game = start_game(users[:2], allow_vacation=False)
    go_away(users[1], 10)
    assert time_left(game) == timedelta(days=2)
    assert [player["state"] for player in view(game)["players"]] == ["playing", "playing"]
    assert time_left(start_game(users[:2])) == timedelta(days=12)


def test_a_seat_taken_while_the_account_changes_follows_the_change(clock, users):
    game = open_game(users[0], 3, visibility="public")
    as_signed_in = User.objects.get(pk=users[1].pk)
    change_account(users[1], username="benito")
    lobby.join(as_signed_in, game)
    assert view(game)["players"][1]["name"] == "benito"


def test_one_game_that_raises_does_not_keep_a_banned_players_others_waiting(users, monkeypatch):
    games = [start_game(users[:2]) for _ in range(4)]
    follow, calls = account_changes._follow, itertools.count()
    monkeypatch.setattr(
        account_changes, "_follow", lambda *args: follow(*args) if next(calls) else 1 / 0
    )
    change_account(users[0], is_active=False)
    assert [view(game)["players"][0]["state"] for game in games].count("resigned") == 3
