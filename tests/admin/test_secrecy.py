"""Staff may be playing too."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.core import mail

from accounts.actions.passwords import request_reset
from games.actions import moves, staff
from games.models import Game, Hand, InboundMail, Play
from outbox.models import Notice, Outage
from tests.accounts.helpers import mailed_key
from tests.admin.helpers import (
    GAMES,
    GROUPS,
    INBOUND,
    LOG,
    OUTBOX,
    USERS,
    act,
    found,
    logged,
    read,
    received,
    staff_browser,
    words,
)
from tests.games.helpers import move, open_game, start_game, view

pytestmark = pytest.mark.slow


def crawl(browser):
    """Every page that links lead to, without the filters and orders of lists."""
    pages, waiting = {}, ["/admin/"]
    while waiting:
        if (path := waiting.pop()) in pages:
            continue
        response = browser.get(path)
        assert response.status_code == 200, path
        pages[path] = re.sub(r'name="(csrfmiddlewaretoken|ticket)" value="\w+"', "", response.text)
        waiting += re.findall(r'href="(/admin/[^"?]*)"', response.text)
        offered = re.findall(r'href="\.\./([a-z-]+/)"', response.text)
        waiting += [path.removesuffix("change/") + action for action in offered]
    return pages


def test_no_page_depends_on_anything_hidden_even_for_a_superuser(clock, game, users, root):
    move(game, users[0])
    waiting = open_game(users[2])
    received(game_id=game, user=users[0], subject="1", text="2", move={"card": 3}, reason="4")
    before = crawl(root)

    Hand.objects.update(cards=[*range(21, 31)], specials=[], queue=[25])
    Play.objects.update(move={"card": 21, "row": 2}, source="queue", option=4)
    Game.objects.update(secret="f" * 64)
    Game.objects.filter(pk=waiting).update(invite_code="another")
    Notice.objects.exclude(text="").update(subject="5", text="6", params={"card": 7}, key="")
    InboundMail.objects.update(subject="8", text="9", move={"card": 10}, reason="11")

    assert {f"{GAMES}{game}/secrets/", f"{GAMES}{waiting}/change/"} <= before.keys()
    assert sum(path.endswith("/read/") for path in before) >= 3
    assert crawl(root) == before
    assert logged() == []


def test_a_look_shows_all_that_is_hidden_and_is_logged_each_time(game, users, trusted, support):
    hand = view(game, users[0])["you"]["hand"]
    move(game, users[0], card=hand[0])
    moves.set_queue(users[0], game, 1, [hand[4], hand[2]])

    page = act(trusted, GAMES, game, "secrets")
    act(trusted, GAMES, game, "secrets")

    cards = " ".join(map(str, hand))
    assert f"Card {hand[0]}, by player {cards} Queue {hand[4]} {hand[2]} " in page
    assert "c0ffee5eed" in page
    assert logged() == [("tess", game, "Looked at the hidden cards in step 1.")] * 2
    assert "tess look Looked at the hidden cards" in read(support, GAMES, game)
    assert len(found(support, LOG, kind="looks", q="tess")) == 2


def test_the_log_says_when_staff_look_into_their_own_game(users, root):
    game = start_game([users[0], root.user])
    assert "You are seated in this game" in words(root.get(f"{GAMES}{game}/secrets/"))
    act(root, GAMES, game, "secrets")
    assert logged()[0][2].endswith(", while seated in this game.")


def test_reading_mail_is_logged_on_its_game(game, users, trusted):
    sent = Notice.objects.get(topic=game, user=users[0])
    reply = received(game_id=game, text="the 42, please", move={"card": 42}, reason="Noted.")

    lowest = view(game, users[0])["you"]["hand"][0]
    assert f"Your hand: {lowest}" in act(trusted, OUTBOX, sent.pk, "read")
    page = act(trusted, INBOUND, reply.pk, "read")

    assert "Move read card 42 They were told Noted." in page
    assert "the 42, please" in page
    assert logged() == [
        ("tess", game, f"Looked at the text of notice {sent.pk}."),
        ("tess", game, f"Looked at inbound mail {reply.pk}."),
    ]


def test_an_ended_game_has_no_secrets(game, users, support):
    sent = Notice.objects.get(topic=game, user=users[0])
    assert "Take 6: Sunday night" not in read(support, OUTBOX, sent.pk)
    staff.cancel(game)
    assert "Take 6: Sunday night" in read(support, OUTBOX, sent.pk)
    assert "c0ffee5eed" in read(support, GAMES, game)


def test_every_other_permission_together_opens_no_secret(game, users):
    others = Permission.objects.exclude(codename="see_secrets").values("codename")
    browser, ana = staff_browser("max", permissions=others), users[0].pk
    fields = {"seat": 1, "account": "max", "email": "max@example.com", "role": "Superuser"}
    for path in [
        *(f"{GAMES}{game}/secrets/", f"{GAMES}{game}/give-seat/"),
        *(f"{OUTBOX}{Notice.objects.first().pk}/read/", f"{INBOUND}{received().pk}/read/"),
        *(f"{USERS}{ana}/address/", f"{USERS}{ana}/password/", f"{USERS}{ana}/change/"),
        *(f"{USERS}{ana}/role/", f"{USERS}{browser.user.pk}/role/", GROUPS, f"{GROUPS}add/"),
    ]:
        assert browser.post(path, fields).status_code == 403, path
    assert logged() == []


@pytest.mark.parametrize(
    ("listing", "lookup"),
    [
        (GAMES, "secret__startswith"),
        (GAMES, "invite_code__lt"),
        (GAMES, "seats__hand__cards__0"),
        (OUTBOX, "text__contains"),
        (INBOUND, "move__card"),
        (USERS, "mail_key__gt"),
        (LOG, "user__password__startswith"),
    ],
)
def test_no_column_can_be_spelt_out_through_the_address(root, listing, lookup):
    assert root.get(listing, {lookup: "1"}).status_code == 400


def test_a_search_finds_nothing_by_what_is_hidden(game, root):
    stored = Game.objects.get()
    Notice.objects.update(subject="hidden", text="hidden")
    received(subject="hidden", text="hidden", reason="hidden")
    for listing in (GAMES, OUTBOX, INBOUND):
        for term in (stored.secret, stored.invite_code, "hidden"):
            assert found(root, listing, q=term) == set()
    asked = {"app_label": "games", "model_name": "seat", "field_name": "game", "term": "Sun"}
    assert root.get("/admin/autocomplete/", asked).status_code == 404


def test_reply_addresses_and_links_are_never_shown(settings, users, root):
    settings.TAKE6_REPLY_ADDRESS = "play@example.org"
    game = start_game(users[:2])
    reply_to, turn_mail = mail.outbox[0].reply_to[0], mail.outbox[0].body
    request_reset("ana@example.org", client="")
    key = mailed_key("ana@example.org", "reset-password")
    link_token = re.search(rf"l{game}\w+", turn_mail)[0]
    # As mail servers and players quote them: whole, in capitals, and cut by a line's end.
    quoted = f"<{reply_to.upper()}> {reply_to[:34]}\n /reset-password/{key} {turn_mail}"
    Notice.objects.update(last_error=quoted)
    Outage.objects.create(channel="mail", error=quoted)
    reply = received(game_id=game, sender=reply_to, subject=quoted, text=quoted, reason=quoted)

    pages = [*crawl(root).values(), act(root, INBOUND, reply.pk, "read")]
    pages += [act(root, OUTBOX, notice.pk, "read") for notice in Notice.objects.all()]

    shown = " ".join(pages).lower()
    assert "play+[hidden]@example.org" in shown
    assert [each for each in (reply_to[20:34], key[-32:], link_token[-20:]) if each in shown] == []
