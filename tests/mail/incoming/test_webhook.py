"""Postmark's and SendGrid's calls, written here from Anymail's reading of them."""

import base64
from unittest import mock

import pytest
from django.db import OperationalError

from games.models import InboundMail
from tests.mail.incoming.replies import move_of, reply_to
from tests.mail.letters import last_to


@pytest.fixture
def call(client, settings):
    settings.ANYMAIL = {"WEBHOOK_SECRET": "hook:secret"}

    def post(body, secret="hook:secret", provider="postmark", **options):
        headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
        options = options or {"content_type": "application/json"}
        return client.post(f"/anymail/{provider}/inbound/", body, headers=headers, **options)

    return post


def parsed(user, **fields):
    """What Postmark posts by default. Only the envelope has the reply address."""
    return {
        "FromFull": {"Email": user.email, "Name": "Ana Muñoz"},
        "ToFull": [{"Email": "play@take6.test"}],
        "OriginalRecipient": last_to(user).reply_to[0],
        "Subject": "Re: ¡Domingo! " + "largo " * 30,
        "TextBody": "¡Buenos días!\n\nJuego el número 40",
        "Headers": [{"Name": "Message-ID", "Value": "<1@example.org>"}],
    } | fields


@pytest.mark.parametrize("fields", [{}, {"TextBody": "", "HtmlBody": "<p>Número <b>40</b></p>"}])
def test_a_parsed_message_plays_once(announced, call, fields):
    game_id, ana, _ben = announced
    event = parsed(ana, **fields)
    assert [call(event).status_code for _ in range(2)] == [200, 200]
    assert move_of(game_id, ana) == {"card": 40}
    assert InboundMail.objects.get().door == "webhook"


def test_a_raw_message_plays_whatever_its_other_headers(announced, call):
    game_id, ana, _ben = announced
    raw = f"Cc: <<ñ@{'x, ' * 60}\n" + reply_to(last_to(ana), "¡Juego el número 40!").decode()
    assert call({"RawEmail": raw}).status_code == 200
    assert move_of(game_id, ana) == {"card": 40}


@pytest.mark.filterwarnings("ignore:.*SendGrid")
def test_a_form_post_needs_no_csrf_token(announced, call, client):
    game_id, ana, _ben = announced
    client.handler.enforce_csrf_checks = True
    form = {"email": reply_to(last_to(ana), "40").decode()}
    assert call(form, provider="sendgrid", follow=False).status_code == 200
    assert move_of(game_id, ana) == {"card": 40}


def test_an_empty_envelope_sender_marks_automatic_mail(announced, call):
    call(parsed(announced[1], Headers=[{"Name": "Return-Path", "Value": "<>"}]))
    assert InboundMail.objects.get().outcome == "automatic"


def test_nothing_is_read_without_the_secret(announced, call, settings):
    assert call(parsed(announced[1]), secret="hook:wrong").status_code == 400
    settings.ANYMAIL = {}
    assert call(parsed(announced[1])).status_code == 404
    assert not InboundMail.objects.exists()


@pytest.mark.parametrize("body", ["{", "[1]", '{"Headers": [{}]}', '{"RecordType": "Bounce"}'])
def test_a_broken_call_is_refused(db, call, body):
    response = call(body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid")


@pytest.mark.parametrize("error", [OperationalError, KeyError])
def test_the_provider_is_asked_to_retry_what_was_not_stored(announced, call, error):
    game_id, ana, _ben = announced
    with mock.patch("games.tables.store.lock_table", side_effect=error):
        assert call(parsed(ana)).status_code == 503
    assert call(parsed(ana)).status_code == 200
    assert move_of(game_id, ana) == {"card": 40}
