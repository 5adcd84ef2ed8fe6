"""A real SMTP server on loopback, for tests."""

import email
import email.policy
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from outbox.config import outbox_settings


class Server:
    """Set `answers[command]` or `answers[address]` to make it refuse."""

    def __init__(self):
        self.raw, self.answers, self.asked, self.sessions = [], {}, [], set()
        self.on_data = lambda: None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self._controller = None

    def start(self, **options):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="mx.test", **options
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    @property
    def messages(self):
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in self.raw]

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.answers.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked.append(address)
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.on_data()
        self.last_offered = envelope.content
        if "DATA" not in self.answers:
            self.raw.append(envelope.content)
            self.sessions.add(session)
        return self.answers.get("DATA", "250 OK")


def configure(settings, **environ):
    found = outbox_settings(environ, settings.TAKE6_DATA_DIR, settings.TAKE6_SITE_URL)
    for name, value in found.items():
        setattr(settings, name, value)


@contextmanager
def smtp_server(settings):
    """A running server, to which the outbox then sends."""
    server = Server()
    configure(settings, EMAIL_URL=f"smtp://127.0.0.1:{server.port}")
    server.start()
    try:
        yield server
    finally:
        server.stop()
