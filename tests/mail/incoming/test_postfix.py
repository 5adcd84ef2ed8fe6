"""The recipe in docs/mail.md, as it is written there, on Debian's Postfix."""

import os
import re
import shutil
import smtplib
import subprocess
import tempfile
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox

from tests.mail.incoming.postfix import Postfix
from tests.mail.incoming.test_whole_game import reply, text_of
from tests.services.processes import free_port, wait_until
from tests.services.site import PROGRAMS, ROOT, Server
from tests.services.smtp import read_mail

pytestmark = [
    pytest.mark.slow,
    pytest.mark.rehearsal,
    pytest.mark.skipif(os.getuid() != 0, reason="only root can start Postfix"),
]

USER = "nobody"  # in the place of take6
ROSA, GONE = "rosa@example.net", "gone@example.net"


class World(Mailbox):
    """The players' mail server."""

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address == GONE:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"


def recipe(home):
    """The lines for main.cf and for master.cf, with this machine's user and folder."""
    page = (ROOT / "docs/mail.md").read_text()
    main, master = re.search(r"# main.cf\n(.*?)# master.cf\n(.*?)```", page, re.DOTALL).groups()
    return main, master.replace("user=take6", f"user={USER}").replace("/srv/take6", str(home))


@pytest.fixture
def folder():
    """Not under pytest's folders, which only their owner may enter."""
    if subprocess.run(["test", "-r", ROOT / "manage.py"], user=USER).returncode:
        pytest.skip(f"{USER} cannot read this checkout, and Postfix pipes nothing to root")
    with tempfile.TemporaryDirectory(prefix="postfix-") as name:
        os.chmod(name, 0o755)
        yield Path(name)
        for log in Path(name).glob("*/*log"):
            print(log.read_text())  # which pytest shows after a failure


@pytest.fixture
def inbox(folder):
    world = Controller(World(folder / "maildir"), "127.0.0.1", free_port())
    world.start()

    def mail(to):
        return wait_until(lambda: read_mail(folder.glob("maildir/new/*"), to), f"mail to {to}")

    mail.port = world.port
    yield mail
    world.stop()


def test_a_reply_comes_in_and_a_bounce_comes_back(folder, inbox):
    home = folder / "take6"
    server = Server(home)
    server.popen["user"] = USER
    shutil.chown(home, USER)
    command = home / ".venv/bin/take6"
    command.parent.mkdir(parents=True)
    command.symlink_to(PROGRAMS / "take6")
    main, master = recipe(home)
    # This checkout, whichever one the environment has installed.
    main += f"export_environment = TZ MAIL_CONFIG LANG PYTHONPATH={ROOT}\n"
    postfix = Postfix(folder / "postfix", inbox.port, main, master)
    settings = (
        f"TAKE6_SITE_URL={server.url}\nTAKE6_REPLY_ADDRESS=play@reply.example.org\n"
        f"EMAIL_URL=smtp://127.0.0.1:{postfix.port}\n"
    )
    (home / ".env").write_text(settings)

    with postfix, server:
        # Her address is at example.org, whose mail the recipe must leave alone.
        host = server.player("ana")
        key = re.search(r"/verify-email/(\S+)", text_of(inbox(host.email)[0]))[1]
        host.call("POST", "/email-verifications", {"key": key})
        game = host.call("POST", "/games", {"seats": 3})["id"]
        for address in (ROSA, GONE):
            host.call("POST", f"/games/{game}/invitations", {"email": address, "language": "es"})

        def invitations():
            return host.call("GET", f"/games/{game}/invitations")["results"]

        wait_until(lambda: any(each["obstacle"] == "bounced" for each in invitations()), "a bounce")

        # While the command is broken, Postfix keeps the reply.
        [invitation] = inbox(ROSA)
        wait_until(lambda: "relay=take6" in postfix.log, "the pipe to end")
        command.unlink(), command.symlink_to(shutil.which("false"))
        postfix.take(reply(invitation, "¡Me apunto!"), ROSA, invitation["Reply-To"])
        wait_until(lambda: "status=SOFTBOUNCE" in postfix.log, "the reply to be kept")
        command.unlink(), command.symlink_to(PROGRAMS / "take6")
        postfix.retry()
        wait_until(lambda: len(host.view(game)["players"]) == 2, "Rosa to join")
        wait_until(lambda: len(inbox(ROSA)) == 2, "her answer")

        for stranger in ("other@reply.example.org", "other@example.org"):
            with pytest.raises(smtplib.SMTPRecipientsRefused):
                postfix.take(b"\n", ROSA, stranger)
