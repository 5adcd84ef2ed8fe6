"""Games made and played through the real actions. Queued tasks run inline."""

import random
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from unittest import mock

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.actions import creation, lobby, moves
from games.actions.changing import changing
from games.actions.sweep import sweep_games
from games.models import Game, Heartbeat
from games.presentation import views
from games.rules.moves import Move
from games.rules.state import new_rows
from games.tables import store
from outbox.models import Notice
from tests.accounts.helpers import make_user

NAMES = ["ana", "ben", "cat", "dan", "eva", "fay", "gus", "hal", "ivy", "jon"]


def make_users(count):
    return [User.objects.named(name).first() or make_user(name) for name in NAMES[:count]]


def open_game(host, seats=2, secret=None, **setup):
    """The game's id. A fixed `secret` makes its deals repeatable."""
    setup = creation.Setup(seats=seats, **setup)
    if secret is None:
        return creation.create_game(host, setup).game.id
    with mock.patch.object(creation.secrets, "token_hex", return_value=f"{secret:0>64}"):
        return creation.create_game(host, setup).game.id


def start_game(users, secret="5eed", **setup):
    """A running game's id. Bots sit right after the host."""
    seats = len(users) + len(setup.get("bots", ()))
    game_id = open_game(users[0], seats, secret, **setup)
    for user in users[1:]:
        lobby.join(user, game_id, Game.objects.get(pk=game_id).invite_code)
    return game_id


def view(game_id, user=None):
    return views.view_for(store.read_table(game_id), user and user.pk)


def events(game_id, user=None, type=None):
    table = store.read_table(game_id)
    seen = views.events_seen_by(table, table.seat_of(user and user.pk))
    return [event for event in seen if type in (None, event["type"])]


def move(game_id, user, **fields):
    """Move in the open step: the first option, unless the move is given."""
    seen = view(game_id, user)
    moves.play(user, game_id, seen["step"], Move(**(fields or seen["you"]["options"][0])))


def awaited(game_id):
    return list(User.objects.filter(seats__game=game_id, seats__awaited=True).order_by("seats"))


def play_until(game_id, done=lambda seen: False, rng=None):
    """Make random moves for everyone, until `done(spectator's view)` or the game's end."""
    rng = rng or random.Random(1)
    while (seen := view(game_id))["status"] == "active" and not done(seen):
        user = awaited(game_id)[0]
        move(game_id, user, **rng.choice(view(game_id, user)["you"]["options"]))
    return seen


def arrange(game_id, rows, hands):
    """Lay out a position by hand. The record no longer replays afterwards."""
    with changing(game_id) as table:
        laid = new_rows([cards[0] for cards in rows], table.state.rules)
        laid = [replace(row, cards=tuple(cards)) for row, cards in zip(laid, rows, strict=True)]
        state = replace(table.state, rows=tuple(laid))
        for seat, hand in enumerate(hands, 1):
            state = state.with_player(seat, hand=tuple(hand))
        table.set_state(state)


@contextmanager
def tasks_lost():
    """As if the broker dropped whatever is queued meanwhile."""
    with mock.patch("core.queue._dispatch"):
        yield


def leave_turn_mail_unsent(settings, monkeypatch):
    """Writing it is most of a move's cost. Deadlines take it for sent, or they would wait."""
    settings.TAKE6_MAIL_DELAY_SECONDS = 3600
    # No step counts as brisk, so that the mail is stored for tests to see.
    monkeypatch.setattr("games.actions.steps.mail_delay", lambda _game: timedelta(0))
    monkeypatch.setattr("games.actions.mail_holds._was_not_told", lambda *_: False)


def pass_time(traveller, **duration):
    """Move a time_machine clock on as if the sweep had kept running, and sweep."""
    traveller.shift(timedelta(**duration))
    recently = timezone.now() - timedelta(seconds=settings.TAKE6_SWEEP_SECONDS)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": recently})
    sweep_games()


def url(game_id, *parts):
    return "/".join(map(str, ["/api/v1/games", game_id, *parts]))


def refusal(response):
    """The status and code of a problem document."""
    assert response["Content-Type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


def awaited_seats(game_id):
    return [player["seat"] for player in view(game_id)["players"] if player["awaited"]]


def time_left(game_id):
    return Game.objects.get(pk=game_id).deadline - timezone.now()


def notices(kind):
    """The names of those for whom a mail of this kind was posted, in order."""
    posted = Notice.objects.filter(kind=kind, channel="mail").order_by("pk")
    return [notice.user.username if notice.user else notice.address for notice in posted]
