"""Mail that must not move, or must move only once."""

from datetime import timedelta
from functools import partial
from unittest import mock

import pytest
from django.core import mail
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.actions.deletion import erase
from accounts.models import User, new_key
from games.mail.incoming import answering
from games.mail.incoming.reader import receive
from games.mail.reading import MAX_BYTES
from games.models import InboundMail, Play
from outbox.models import Notice
from take6_project import sweep
from tests.accounts.helpers import at_once, make_user
from tests.games.helpers import start_game, view
from tests.mail.incoming.replies import deliver, move_of, reply_to, say, written
from tests.mail.letters import last_to, move_links, reply_token, sent_to


def test_a_message_delivered_twice_counts_once(announced):
    game_id, ana, _ben = announced
    first = reply_to(last_to(ana), "40")
    deliver(first)
    say(ana, "77")
    assert receive(b"Received: by another way\n" + first, "imap").is_repeat
    assert move_of(game_id, ana) == {"card": 77}
    assert len(sent_to(ana)) == 3


def test_copies_that_arrive_together_count_once(announced):
    copy = partial(receive, reply_to(last_to(announced[1]), "40"), "pipe")
    assert sorted(each.is_repeat for each in at_once(copy, copy, copy)) == [False, True, True]
    assert Notice.objects.filter(kind="answer").count() == 1


def test_a_failure_half_way_leaves_nothing_and_the_next_delivery_plays(announced):
    game_id, ana, _ben = announced
    raw = reply_to(last_to(ana), "40")
    with mock.patch.object(answering, "post", side_effect=KeyError), pytest.raises(KeyError):
        deliver(raw)
    assert not (Play.objects.exists())
    assert not (InboundMail.objects.exists())
    assert deliver(raw) == "played"
    assert move_of(game_id, ana) == {"card": 40}


@pytest.mark.parametrize(
    ("headers", "told"),
    [
        ({"From": "eve@example.net"}, "It came from eve@example.net."),
        ({"From": '"ana@example.org" <eve@example.net>'}, "It came from eve@example.net."),
        ({"From": "ana+other@example.org"}, "It came from ana+other@example.org."),
        ({"From": "ana@example.org, eve@example.net"}, "It came from another address."),
        ({"Authentication_Results": "mx.take6.test; dmarc=fail"}, "(DMARC)"),
    ],
)
def test_another_sender_moves_nothing_and_only_the_player_is_told(announced, headers, told):
    _game_id, ana, _ben = announced
    raw = reply_to(last_to(ana), "40", Reply_To="eve@example.net", **headers)
    mail.outbox.clear()
    assert deliver(raw) == "wrong_sender"
    assert not Play.objects.exists()
    assert [sent.to for sent in mail.outbox] == [[ana.email]]
    assert told in last_to(ana).body


def test_a_strangers_copy_does_not_silence_the_players_message(announced):
    asked = last_to(announced[1])
    deliver(reply_to(asked, "3", Message_ID="<a@b>", From="eve@example.net"))
    assert deliver(reply_to(asked, "40", Message_ID="<a@b>")) == "played"


def test_addresses_may_be_spelt_as_mail_programs_spell_them(db):
    ana = make_user("ana", email="ana+games@example.org")
    start_game([ana, make_user("ben")])
    address = last_to(ana).reply_to[0].upper()
    for headers in ({"To": f"Take 6 <{address}>"}, {"To": "list:;", "Delivered_To": address}):
        assert say(ana, "status", From="Ana <ANA@Example.org>", **headers) == "informed"


def test_an_address_that_a_password_reset_has_killed_is_replaced(announced):
    game_id, ana, _ben = announced
    User.objects.filter(pk=ana.pk).update(mail_key=new_key())
    assert say(ana, "40") == "unknown_address"
    assert move_of(game_id, ana) is None
    assert "no longer works" in last_to(ana).body
    assert say(ana, "40") == "played"


def test_mail_to_no_live_address_gets_no_answer_and_its_text_is_not_kept(announced):
    _game_id, ana, _ben = announced
    asked = last_to(ana)
    link_token = move_links(asked.body)[0][0]
    mail.outbox.clear()
    for sender, tag in [(ana.email, ""), (ana.email, "+x"), ("eve@example.net", f"+{link_token}")]:
        assert deliver(written("40", sender, f"play{tag}@take6.test")) == "unknown_address"
    assert not (mail.outbox)
    assert not (Play.objects.exists())
    assert set(InboundMail.objects.values_list("subject", "text")) == {("", "")}


@pytest.mark.parametrize(
    "headers",
    [{"Auto_Submitted": "auto-replied"}, {"Return_Path": "<>"}, {"From": "MAILER-DAEMON@x.org"}],
)
def test_automatic_mail_never_moves_and_is_never_answered(announced, headers):
    assert say(announced[1], "40", **headers) == "automatic"
    assert not (Play.objects.exists())
    assert not (Notice.objects.filter(kind="answer").exists())


def test_oversized_mail_plays_nothing_and_its_player_is_told(announced):
    _game_id, ana, _ben = announced
    assert deliver(reply_to(last_to(ana), "40") + b"> x\n" * MAX_BYTES) == "too_large"
    assert not Play.objects.exists()
    assert "larger than 2 MB" in last_to(ana).body


def test_a_loop_ends_at_the_cap_but_a_move_still_counts(announced, settings):
    _game_id, ana, ben = announced
    settings.TAKE6_RATE_LIMITS = True
    for _ in range(answering.MOST_ANSWERS + 3):
        say(ana, "Thank you for your enquiry")
    assert len(sent_to(ana)) == 1 + answering.MOST_ANSWERS
    assert "We will now answer less" in last_to(ana).body
    say(ben, "status")
    assert len(sent_to(ben)) == 2
    assert say(ana, "40") == "played"
    assert "We have your move" in last_to(ana).body


def test_a_stranger_cannot_use_up_the_players_answers(announced, settings, clock):
    _game_id, ana, _ben = announced
    settings.TAKE6_RATE_LIMITS = True
    for _ in range(answering.MOST_ANSWERS + 1):
        say(ana, "40", From="eve@example.net")
    say(ana, "status")
    assert len(sent_to(ana)) == 1 + answering.MOST_WARNINGS + 1
    clock.shift(timedelta(hours=25))
    say(ana, "40", From="eve@example.net")
    assert "We ignored a reply" in last_to(ana).body


def test_no_token_is_kept_or_logged_and_no_card_is_logged(announced, caplog):
    caplog.set_level("INFO")
    token = reply_token(last_to(announced[1]))
    say(announced[1], f"Play 77 to play+{token}@take6.test", Subject=token.upper())
    kept = [*InboundMail.objects.values(), *Notice.objects.values(), caplog.messages]
    assert token not in str(kept).lower()
    assert "Play 77" in InboundMail.objects.get().text
    assert "Play 77" not in caplog.text


def test_mail_is_forgotten_after_thirty_days(announced, clock):
    say(announced[1], "40")
    for days, left in [(29, 1), (2, 0)]:
        clock.shift(timedelta(days=days))
        sweep.prune()
        assert InboundMail.objects.count() == left


def test_mail_is_erased_with_its_account(announced):
    game_id, ana, ben = announced
    say(ana, "40")
    say(ben, "15", From=ana.email)
    deliver(written("Hello", ana.email, "play@take6.test"))
    say(ben, "status")
    erase(ana)
    assert [each.sender for each in InboundMail.objects.all()] == [ben.email]
    assert view(game_id)["players"][0]["name"] == "Former player"


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([b"Date", b"Subject", b"Message-ID", b"From"]), st.binary(max_size=60))
def test_no_bytes_make_the_reader_or_its_answer_raise(announced, header, junk):
    raw = reply_to(sent_to(announced[1])[0], "status")
    deliver(header + b": " + junk + b"\n" + raw)
    deliver(raw.replace(b"status", junk, 1))
    assert not Notice.objects.exclude(status="sent").exists()
