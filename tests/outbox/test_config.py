import email
import logging
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from outbox.config import outbox_settings
from outbox.mail import addresses
from outbox.notices import post
from tests.outbox.smtp import configure


def read(site="https://take6.example.org", **environ):
    return outbox_settings(environ, Path("data"), site)


@pytest.mark.parametrize(
    ("url", "port", "tls", "ssl"),
    [
        ("smtp://mx.test", 25, False, False),
        (" SMTP://mx.test:587/ ", 587, True, False),
        ("smtp+tls://mx.test:2525", 2525, True, False),
        ("smtp+ssl://mx.test", 465, False, True),
        ("smtps://mx.test", 465, False, True),
        ("smtps://mx.test:587", 587, True, False),
    ],
)
def test_scheme_and_port_choose_the_encryption(url, port, tls, ssl):
    found = read(EMAIL_URL=url)
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (port, tls, ssl)


def test_a_login_may_be_an_address_as_typed():
    found = read(EMAIL_URL="smtp+tls://me@example.org:a+b%2F@mx.test")
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "a+b/")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "mx.test"),
        ("EMAIL_URL", "imap://me:hunter2@mx.test"),
        ("EMAIL_URL", "smtp://me:hunter2/x@mx.test"),
        ("EMAIL_URL", "smtp://me:12/hunter2@mx.test"),
        ("EMAIL_URL", "smtp://me:hunter2@mx.test?tls=1"),
        ("EMAIL_URL", "anymail://pigeon"),
        ("TAKE6_FROM_ADDRESS", "nobody"),
        ("TAKE6_REPLY_ADDRESS", "nobody"),
        ("TAKE6_REPLY_ADDRESS", f"{'x' * 40}@example.org"),
        ("TAKE6_SENDERS", "0"),
        ("TAKE6_FCM_CREDENTIALS", "missing.json"),
        ("TAKE6_FCM_CREDENTIALS", __file__),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_password(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name}[^\n]*$") as refusal:
        read(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_sender_follows_the_reply_address_or_the_site():
    assert read()["DEFAULT_FROM_EMAIL"] == "Take 6 <take6@take6.example.org>"
    assert read("http://[::1]:8000")["DEFAULT_FROM_EMAIL"] == "Take 6 <take6@localhost>"
    assert read(TAKE6_REPLY_ADDRESS="play@x.test")["DEFAULT_FROM_EMAIL"] == "Take 6 <play@x.test>"


def test_without_a_server_mail_is_written_to_a_file_that_the_log_names(
    ana, settings, tmp_path, caplog
):
    settings.TAKE6_DATA_DIR = tmp_path
    configure(settings)
    with caplog.at_level(logging.INFO, "outbox"):
        post("news", user_id=ana.id)
    [path] = (tmp_path / "mail").iterdir()
    assert path.suffix == ".eml"
    assert email.message_from_bytes(path.read_bytes())["To"] == ana.email
    assert str(path) in caplog.text
    assert addresses.mail_status(ana).code == "not_configured"
