"""The links in mail, opened as they were sent."""

import re

from django.core import mail

from accounts.models import User
from games.actions import invitations
from games.actions.invitations import Invitee
from outbox.mail import addresses
from tests.accounts.helpers import make_user
from tests.games.helpers import make_users, open_game, start_game, view
from tests.mail.letters import html_of, last_to

ROSA = "rosa@example.net"


def links_in(sent):
    return re.findall(r'href="http://take6\.test(/[^"]+)"', html_of(sent))


def link_to(part, sent):
    return next(link for link in links_in(sent) if part in link)


def test_a_scanner_that_opens_every_link_changes_nothing_and_the_links_still_work(db, client):
    ana, ben = make_users(2)
    game_id = start_game([ana, ben])
    invitation = invitations.invite(ana, open_game(ana), Invitee(email=ROSA))
    invitations.invite(ana, open_game(ana), Invitee(username="ben"))
    before = [view(game_id, ana), view(game_id, ben), view(invitation.game_id), len(mail.outbox)]
    for link in {link for sent in mail.outbox for link in links_in(sent)}:
        assert client.get(link, follow=True).status_code == 200, link
        assert client.head(link, follow=True).status_code == 200, link
    after = [view(game_id, ana), view(game_id, ben), view(invitation.game_id), len(mail.outbox)]
    assert after == before
    assert (User.objects.count(), addresses.refuses(ROSA)) == (2, False)
    assert addresses.mail_status(ana).code == "ok"

    link = link_to("/m/", last_to(ana))
    client.post(link)
    assert view(game_id, ana)["you"]["move"] == {"card": int(link.rpartition("-")[2])}
    client.post(link_to("/invitations/", last_to(ROSA)))
    assert view(invitation.game_id)["status"] == "active"


def test_an_invitations_link_serves_a_reader_who_has_made_an_account_since(db, client):
    ana = make_user("ana")
    invitation = invitations.invite(ana, open_game(ana, 3), Invitee(email=ROSA))
    make_user("rosa", email=ROSA)
    joined = client.post(link_to("/invitations/", last_to(ROSA)))
    assert client.get(joined["Location"]).status_code == 200
    assert view(invitation.game_id)["players"][1]["name"] == "rosa"
