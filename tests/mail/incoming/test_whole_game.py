"""A served game in which one player has nothing but an inbox, and writes in Spanish."""

import re
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import count

import pytest

from tests.mail.incoming.dovecot import Dovecot
from tests.services.processes import wait_until
from tests.services.site import Server
from tests.services.smtp import Smtp, read_mail

pytestmark = pytest.mark.slow

ROSA = "rosa@example.net"
WORDINGS = ["{}", "Juego el {}", "Hola:\n\nel {}, gracias\n\nUn abrazo,\nRosa", "{}."]


def text_of(message):
    return message.get_body(["plain"]).get_content()


def reply(message, text):
    """From a phone, in Latin-1, above the quote."""
    answer = EmailMessage()
    answer["From"], answer["To"] = f"Rosa Núñez <{ROSA}>", message["Reply-To"]
    answer["Subject"], answer["Message-ID"] = f"Re: {message['Subject']}", make_msgid(domain="x.es")
    quote = "".join(f"> {line}\n" for line in text_of(message).splitlines())
    heading = "El 3 ene 2027, a las 18:45, Take 6 escribió:"
    body = f"{text}\n\nEnviado desde mi iPhone\n\n{heading}\n{quote}"
    answer.set_content(body.encode("latin-1", "replace"), "text", "plain", cte="8bit")
    answer.set_param("charset", "iso-8859-1")
    return answer.as_bytes()


def decide(text, turn):
    """Her lowest card, from what the mail alone says."""
    if "Te toca: elige una fila" in text:
        return "la más barata" if turn % 2 else "fila 2"
    if "Te toca: juega una carta" in text:
        return WORDINGS[turn % len(WORDINGS)].format(re.search(r"Tu mano:\s+(\d+)", text)[1])
    return None


def verified_host(server, smtp):
    host = server.player("ana")
    [message] = wait_until(lambda: smtp.mail(host.email), "the verification mail")
    key = re.search(r"/verify-email/(\S+)", text_of(message))[1]
    host.call("POST", "/email-verifications", {"key": key})
    return host


def test_a_player_who_only_replies_to_mail_plays_a_whole_game_in_spanish(tmp_path):
    with Smtp(tmp_path) as smtp, Dovecot() as dovecot:
        server = Server(tmp_path, EMAIL_URL=smtp.url, TAKE6_REPLY_ADDRESS="play@take6.test")
        server.env.update(TAKE6_SITE_URL=server.url)
        server.env.update(TAKE6_IMAP_URL=dovecot.url(), TAKE6_IMAP_SECONDS="0.1")
        with server:
            host = verified_host(server, smtp)
            setup = {"seats": 3, "bots": ["normal"], "rules": {"rounds": 1}}
            game = host.call("POST", "/games", setup)["id"]
            invitee = {"email": ROSA, "name": "Rosa", "language": "es"}
            host.call("POST", f"/games/{game}/invitations", invitee)

            # The first reply comes through the pipe, and the others through the mailbox.
            [invitation] = wait_until(lambda: smtp.mail(ROSA), "the invitation")
            (tmp_path / "join.eml").write_bytes(reply(invitation, "¡Hola! Me apunto."))
            assert server.run("take6", "receive_mail", "join.eml").stdout == "join.eml: joined\n"
            answered, turns = set(), count()

            def play_on():
                host.move(game)
                for path in set(smtp.maildir.glob("new/*")) - answered:
                    answered.add(path)
                    for message in read_mail([path], ROSA):
                        if said := decide(text_of(message), next(turns)):
                            dovecot.put(reply(message, said))
                return host.view(game)["status"] == "finished"

            wait_until(play_on, "the game to end", seconds=180)
            wait_until(
                lambda: any("revancha" in text_of(m) for m in smtp.mail(ROSA)), "the last mail"
            )
            events = host.call("GET", f"/games/{game}/events?limit=200")["results"]
            assert "1 of 1" in server.run("take6", "audit").stdout

    assert "game_finished" in {event["type"] for event in events}
    assert "moved_for_player" not in {event["type"] for event in events}
    received = smtp.mail(ROSA)
    # The tenth card plays itself.
    assert sum("Te toca: juega una carta" in text_of(message) for message in received) == 9
    assert {message["Content-Language"] for message in received} == {"es"}
    assert not any(re.search(r"\b(the|your?|reply)\b", text_of(m), re.I) for m in received)
