import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from community.policies.models import Policy
from games.actions import invitations
from games.models import Seat
from outbox import upkeep
from outbox.config import outbox_settings
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    fresh_code,
    mailed_code,
    make_user,
    sign_up,
    use_code,
)
from tests.admin.helpers import act, words
from tests.games.helpers import open_game
from tests.mail.incoming.replies import say
from tests.mail.letters import html_of, last_to
from tests.web.tab import Tab

PAGES = "/admin/policies/policy/"
# Words of the privacy page, and the tables about a person that they stand for.
STATED = {
    "Your account: name": "Preference Vacation Block UnsettledChange",
    "Games, with their names": "Seat Hand Play SyncMark",
    "Your rating": "Rating",
    "quick match": "Wish",
    "The clubs that you are": "Member",
    "seasons and standings": "Club FormerSeat",
    "invitation to a club": "ClubInvitation",
    "Your messages and nudges": "Message Nudge RelayedEvent Bookmark Visit",
    "An app’s sign-in": "Token",
    "Your webhooks": "Webhook",
    "keys for notifications": "Subscription",
    "moves and results": "Tally",
    "Copies of the mails": "Notice",
    "Mail that you send": "InboundMail",
    "a daily mail listed": "AnswerSheet",
    "An invitation, with": "Invitation",
    "what the moderators did": "Report Measure Silence",
    "what staff did": "LogEntry",
}


def test_the_pages_are_open_and_follow_the_settings_and_the_constants(db, settings, monkeypatch):
    settings.TAKE6_CONTACT_ADDRESS = "help@example.org"
    monkeypatch.setattr(upkeep, "KEPT_FOR", timedelta(days=41))
    assert {"/terms", "/privacy", "/contact"} <= set(Tab().open("/").page.links)
    assert "mailto:help@example.org" in Tab().open("/contact").page.links
    assert "that we send41 days" in Tab().open("/privacy").text


def test_the_privacy_page_has_a_line_for_every_table_about_a_person(db):
    personal = {
        model.__name__
        for model in apps.get_models()
        if model is not User and any(f.related_model in (User, Seat) for f in model._meta.fields)
    }
    text = Tab().open("/privacy").text
    stated = {name for line, names in STATED.items() if line in text for name in names.split()}
    assert personal <= stated, "Give it a line in community/policies/periods.py, and in STATED."


def test_staff_are_warned_of_a_contact_address_that_only_the_reader_gets(support, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@example.org"
    for address, is_warned in [("Play@example.org", True), ("help@example.org", False)]:
        settings.TAKE6_CONTACT_ADDRESS = address
        assert ("TAKE6_CONTACT_ADDRESS" in words(support.get("/admin/"))) == is_warned


def test_the_contact_address_is_the_senders_unless_it_is_set(tmp_path):
    def contact(**more):
        given = {"TAKE6_FROM_ADDRESS": "Take 6 <play@example.org>", **more}
        return outbox_settings(given, tmp_path, "https://example.org")["TAKE6_CONTACT_ADDRESS"]

    assert contact() == "play@example.org"
    assert contact(TAKE6_CONTACT_ADDRESS=" Me <me@example.org> ") == "me@example.org"
    with pytest.raises(ImproperlyConfigured, match="TAKE6_CONTACT_ADDRESS"):
        contact(TAKE6_CONTACT_ADDRESS="me")


def test_the_operator_replaces_a_page_and_restores_it(root, support):
    assert support.get(PAGES).status_code == 403
    assert "Privacy (Español)" in words(root.get(PAGES))
    pk = Policy.objects.get(page="privacy", language="en").pk
    act(root, PAGES, pk, "edit", text="# Ours\r\n<b>Hi</b> me@example.org\n\n- one\n[periods]")
    for tab in (Tab(), Tab(**{"Accept-Language": "es"})):
        html = tab.open("/privacy").html
        for part in ("<h2>Ours</h2>", "&lt;b&gt;Hi", "mailto:me@", "<li>one</li>", "<dd>90 d"):
            assert part in html
    act(root, PAGES, pk, "edit", text="")
    assert "Who sees what" in Tab().open("/privacy").text


def test_an_app_says_whether_the_terms_were_accepted(db):
    def ways(name, **said):
        address = f"{name}@example.net"
        yield sign_up(name, **said)
        yield api_for().post("/api/v1/guests", said)
        yield use_code(address, fresh_code(address), **said)

    assert all(made.json()["user"]["terms_accepted_at"] for made in ways("a", accept_terms=True))
    assert not any(made.json()["user"]["terms_accepted_at"] for made in ways("b"))
    api = api_for(User.objects.named("b").get())
    assert api.patch("/api/v1/me", {"accept_terms": True}).json()["terms_accepted_at"]


def test_every_page_and_mail_that_makes_an_account_names_the_terms_and_notes_them(db):
    host = make_user("host")
    game_id = open_game(host, 9)
    for name in ("link", "app", "reply"):
        invitations.invite(host, game_id, invitations.Invitee(email=f"{name}@example.net"))
    code_tab = Tab().open("/sign-in/code").submit("", email="code@example.net")
    link, app = (
        re.search(r"/invitations/(\S+)", last_to(f"{name}@example.net").body)[1]
        for name in ("link", "app")
    )
    invite_code = host.seats.get().game.invite_code
    for tab, form, typed in [
        (Tab().open("/sign-up"), "", {"username": "a", "email": "a@x.org", "password": PASSWORD}),
        (Tab().open("/"), "", {}),
        (Tab().open(f"/invites/{invite_code}"), "guest", {}),
        (code_tab, "", {"code": mailed_code("code@example.net")}),
        (Tab().open(f"/invitations/{link}"), "join", {}),
    ]:
        assert "you accept the terms of use" in tab.text
        tab.submit(form, **typed)
    invitation = last_to("reply@example.net")
    assert all("take6.test/terms" in text for text in (invitation.body, html_of(invitation)))
    say("reply@example.net", "join")
    api_for().post("/api/v1/links/confirmation", {"url": f"http://take6.test/invitations/{app}"})
    assert User.objects.filter(terms_accepted_at__isnull=False).count() == 7
