from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.actions import staff
from games.models import Seat
from outbox import preferences
from outbox.mail import addresses
from outbox.models import Notice
from tests.admin.helpers import GAMES, read, received, words
from tests.games.helpers import arrange, move, open_game, start_game


def test_the_page_shows_the_table_the_wait_the_history_and_the_mail(clock, game, users, support):
    arrange(game, [[10, 11], [20], [30], [55]], [[12, 60], [2, 70]])
    move(game, users[0], card=12)
    move(game, users[1], card=2)
    received(game_id=game, user=users[0], step=1)
    clock.shift(timedelta(hours=5))

    page = read(support, GAMES, game)

    for part in [
        "Waiting for ben, asked 5 hours ago. The deadline is in 1 day, 19 hours.",
        "2. ben ben@example.org awaited since 1 Feb, 12:00 UTC ok Mail is on. 0",
        "step 2: choose row Row 1 8 heads 10 11 Row 2 3 heads 20",
        "Face up 2 ben 12 ana",
        "Turn 1: ben 2, ana 12. Round 1 began.",
        "Your turn by mail ben ben@example.org sent",
        "Reply to step 1 ana played",
    ]:
        assert part in page
    assert "does not reach" not in page


OBSTACLES = {
    "not verified": lambda ben: User.objects.filter(pk=ben.pk).update(email_verified_at=None),
    "refused our mail": lambda ben: addresses.suspend(ben.email, "bounced"),
    "muted this game": lambda ben: Seat.objects.filter(user=ben).update(muted=True),
    "about their turn": lambda ben: preferences.switch(ben.pk, mail={"your_turn": False}),
    "not gone: 452 Full": lambda ben: Notice.objects.filter(user=ben).update(
        status="pending", last_error="452 Full"
    ),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_the_page_says_why_mail_does_not_reach_a_player(game, users, support, reason):
    OBSTACLES[reason](users[1])
    page = read(support, GAMES, game)
    assert "Mail does not reach ben, who" in page
    assert reason in page


def test_the_page_explains_the_other_waits(clock, users, support):
    assert "1 of 4 seats are taken" in read(support, GAMES, open_game(users[0], 4))

    deserted = start_game(users[:1], bots=("random",))
    staff.start_autopilot(deserted, 1)
    assert "every player is on autopilot" in read(support, GAMES, deserted)

    late = start_game(users[:2], step_seconds=60)
    clock.shift(180)
    assert "The deadline was 2 minutes ago. The sweep should" in read(support, GAMES, late)

    users[2].away_until = timezone.now() + timedelta(days=3)
    users[2].save()
    assert "a vacation that ends in 3 days" in read(support, GAMES, start_game(users[1:]))


def test_a_name_stays_text(users, support):
    game = start_game(users[:2], name="<b>{0}</b> %s")
    for path in (GAMES, f"{GAMES}{game}/change/", f"{GAMES}{game}/pause/"):
        assert "<b>{0}</b> %s" in words(support.get(path))
    support.post(f"{GAMES}{game}/pause/", {"note": "<i>note</i>"})
    assert "<b>{0}</b> %s Paused the game. Note: <i>note</i>" in words(support.get("/admin/"))


def test_the_admin_is_in_english_and_in_the_readers_time_zone(clock, game, support):
    User.objects.filter(pk=support.user.pk).update(language="es", time_zone="Europe/Madrid")
    page = read(support, GAMES, game)
    assert "The deadline is in 2 days." in page
    assert "3 Feb 2027, 13:00 CET" in page
