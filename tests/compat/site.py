"""A small site in full swing, made with the real actions, for a release to be frozen with."""

from datetime import timedelta

from django.conf import settings
from django.test import override_settings
from django.utils import timezone

from accounts import keys
from accounts.actions import tokens
from accounts.models import User
from games.actions import invitations, moves, staff
from games.links import tokens as mail_tokens
from games.rules.options import PRESETS
from games.tables import exports, store
from outbox.models import Notice
from tests.accounts.helpers import PASSWORD, make_user
from tests.compat import company
from tests.games.helpers import awaited, move, open_game, play_until, start_game, tasks_lost, view

# Short games, some of which still have a deal ahead of them.
LENGTHS = {"toma6": {"rounds": 2}, "advanced": {"target": 15}}
CARD = "choose_card"
PHASES = {"advanced": "choose_row", "logic": "draft", "anniversary": "choose_special"}


def build(listener):
    """What people outside the database hold: their tokens, views, links and an export."""
    ana, ben, cat = people = [
        make_user("ana", password=None),
        make_user("ben", password=None, language="es", time_zone="Europe/Madrid"),
        make_user("cat", verified=False),
    ]
    ended = start_game([ana, ben], rules={"rounds": 1}, name="¡Toma 6!")
    play_until(ended)
    running = {preset: _running_game(preset, [ana, ben]) for preset in PRESETS}
    held = company.build(listener)
    Notice.objects.exclude(topic=ended, kind="game_over").delete()  # to keep the dump small
    with override_settings(TAKE6_MAIL_DELAY_SECONDS=60):
        _leave_loose_ends(running, ana, ben)
    with tasks_lost():
        waiting = open_game(ana, 3, bots=["random"], rules={"rounds": 1})
        invitation = invitations.invite(ana, waiting, invitations.Invitee("ben"))
    held = company.last_moment(held)
    games = [*running.values(), waiting, ended]
    return {
        "at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "tokens": {user.username: tokens.issue(User.objects.get(pk=user.pk)) for user in people},
        "sign_in": {"login": cat.username, "password": PASSWORD},
        "verification_key": keys.verification_key(cat, cat.email),
        "reply": _reply_token(running["toma6"], ben),
        "running": running,
        "invitation": invitation.pk,
        "views": {user.username: [view(game, user) for game in games] for user in (ana, ben)},
        "company": held,
        "export": exports.export(store.read_table(ended)),
    }


def _running_game(preset, users):
    rules, phase = {"preset": preset, **LENGTHS.get(preset, {"rounds": 1})}, PHASES.get(preset)
    game = start_game(users, rules=rules, name=preset)
    seen = play_until(game, lambda seen: seen["step"] > 3 and seen["phase"] == (phase or CARD))
    assert seen["status"] == "active", f"The {preset} game ended before it reached its phase."
    return game


def _leave_loose_ends(running, ana, ben):
    """A new step whose mail waits, a move, a queue, an unresolved step and a pause."""
    game, step = running["toma6"], view(running["toma6"])["step"]
    play_until(game, lambda seen: seen["step"] > step and seen["phase"] == CARD)
    move(game, ana, card=view(game, ana)["you"]["hand"][0], cheapest=True)
    moves.set_queue(ana, game, 1, view(game, ana)["you"]["hand"][-2:])
    with tasks_lost():
        for user in awaited(running["classic"]):
            move(running["classic"], user)
        staff.extend_deadline(running["professional"], timedelta(hours=1))
        staff.pause(running["professional"])


def _reply_token(game, user):
    table = store.read_table(game)
    seat, step = table.seat_of(user.pk), table.game.step
    token = mail_tokens.for_step(seat, user, step, mail_tokens.Purpose.REPLY)
    return {"token": token, "user": user.username, "game": game, "step": step}
