"""A family with nothing but mail programs plays three games at once, looking in once a day.

To count the mails and waits of whole games: FAMILY_ROUNDS=0 uv run pytest -s THIS_FILE
"""

import email.policy
import os
import random
import re

import pytest
from django.core.management import call_command

from games.actions import invitations
from games.models import Event, Game, Step
from take6_project import sweep
from take6_project.config.mailbox import imap_account
from tests.accounts.helpers import make_user
from tests.games.helpers import open_game, pass_time
from tests.mail.incoming.dovecot import Dovecot
from tests.mail.incoming.replies import written
from tests.outbox.smtp import smtp_server

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

ROUNDS = int(os.environ.get("FAMILY_ROUNDS", 1)) or None
# Each one's ways to name a card, and what they write around their lines.
FAMILY = {
    "ana": (["{}", "the {} please", "I'll go with {}"], "{}"),
    "nana": (["I'll have the {} please", "the {}, dear"], "Morning all!\n\n{}\n\nLove, Nana"),
    "rosa": (
        ["el {}", "Elijo el {}", "juego el {}, gracias"],
        "Hola:\n{}\n\nEnviado desde mi iPhone",
    ),
    "tom": (["{}!", "{} pls", "{}?"], "{}\n\nSent from my Galaxy S24"),
}
HAND = re.compile(r"(?:Your hand|Tu mano):\n((?:  \d+.*\n)+)")


class Family:
    def __init__(self, smtp, dovecot, clock):
        self.smtp, self.dovecot, self.clock = smtp, dovecot, clock
        self.chance, self.read = random.Random(6), 0

    def wait(self, **duration):
        pass_time(self.clock, **duration)
        sweep.sweep()

    def reply(self, message, text):
        name = message["To"].partition("@")[0]
        body = message.get_body(["plain"]).get_content()
        signed = FAMILY[name][1].format(text)
        self.dovecot.put(written(signed, message["To"], message["Reply-To"], body))

    def new_mail(self):
        self.wait(seconds=30)  # the mailbox is polled
        self.wait(seconds=30)  # and answers that waited for their game leave
        new, self.read = self.smtp.raw[self.read :], len(self.smtp.raw)
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in new]

    def answer(self, message):
        """From what the mail alone says. Of an answer to a reply, only a question is read."""
        text = message.get_body(["plain"]).get_content().replace("\r", "")
        if message["Auto-Submitted"] == "auto-replied":
            lines = [f"{letter} yes" for letter in re.findall(r"“(\w) yes”", text)]
        else:
            ways = FAMILY[message["To"].partition("@")[0]][0]
            games = re.findall(r"^== (\w) .*?(?=^== |\Z)|\Z", text, re.M | re.S)
            hands = zip(filter(None, games), HAND.findall(text), strict=False)
            lines = [self._line(letter, hand, ways) for letter, hand in hands]
        if lines:
            self.reply(message, "\n".join(lines))

    def _line(self, letter, hand, ways):
        card = self.chance.choice(re.findall(r"^  (\d+)", hand, re.M))
        label = self.chance.choice([f"{letter} ", f"{letter.lower()}: ", f"{letter}) "])
        return label + self.chance.choice(ways).format(card)


def test_a_family_finishes_three_games_with_about_one_mail_each_a_day(
    db, clock, settings, monkeypatch
):
    with smtp_server(settings) as smtp, Dovecot() as dovecot:
        monkeypatch.setenv("TAKE6_REPLY_ADDRESS", settings.TAKE6_REPLY_ADDRESS)
        monkeypatch.setenv("TAKE6_IMAP_URL", dovecot.url())
        settings.TAKE6_IMAP = imap_account()
        family, ana = Family(smtp, dovecot, clock), make_user("ana")
        for number in range(3):
            game = open_game(ana, 4, f"{number}", rules={"rounds": ROUNDS}, ask_rows=False)
            for name in ("nana", "rosa", "tom"):
                language = "es" if name == "rosa" else "en"
                invitee = invitations.Invitee("", f"{name}@example.org", name, language)
                invitations.invite(ana, game, invitee)
        for message in family.new_mail():
            family.reply(message, "¡Me apunto!" if "rosa" in message["To"] else "Count me in!")
        for message in {each["To"]: each for each in family.new_mail()}.values():
            is_spanish = "rosa" in message["To"]
            wish = (
                "Resumen a las 19:00. Sin recibos." if is_spanish else "Digest at 7pm. No receipts."
            )
            family.reply(message, wish)
        family.new_mail()

        before, days = len(smtp.raw), 0
        family.wait(hours=1)
        while Game.objects.filter(status="active").exists() and days < 100:
            days += 1
            while messages := family.new_mail():
                for message in messages:
                    family.answer(message)
            family.wait(days=1)
        mails = len(smtp.raw) - before

    waits = Step.objects.count() / 3
    each = mails / days / len(FAMILY)
    print(f"{days} days, {mails / 3:.0f} mails and {waits:.0f} waits a game, {each:.2f} a day each")
    assert set(Game.objects.values_list("status", flat=True)) == {"finished"}
    assert not Event.objects.filter(type="moved_for_player").exists()
    assert waits == 9 * Event.objects.filter(type="round_ended").count() / 3
    assert days <= 9 * max(Game.objects.values_list("round", flat=True))
    # Beside the digests there are each game's last mail, and the questions about Tom's “42?”.
    assert each < 1.6
    call_command("audit", verbosity=0)
