import base64
import quopri
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.reading import MAX_BYTES, AutomaticKind, Intent, TooLarge, parse, understand

SPANISH = "3, la más barata"
PLAIN = b"From: Ana <Ana@Example.org>\nTo: play+abc@example.org\nSubject: Re: Game\n\n42\n"


def with_header(header):
    return parse(header.encode() + b"\n" + PLAIN)


@pytest.mark.parametrize(
    "raw",
    [
        PLAIN.replace(b"\n", b"\r\n"),
        PLAIN.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + PLAIN,
        b"\n" + PLAIN,
        b"From ana@example.org Mon Mar  3 10:15:00 2025\n" + PLAIN,
        b"Received: by mx.example.org\n" + PLAIN,
        PLAIN.decode().encode("utf-16"),
    ],
)
def test_a_message_is_the_same_however_it_was_delivered_or_saved(raw):
    assert parse(raw) == parse(PLAIN)
    assert (parse(raw).sender, parse(raw).text) == ("ana@example.org", "42")


@pytest.mark.parametrize(
    ("written", "declared"),
    [
        *[
            (name, name)
            for name in ("utf-8", "iso-8859-1", "utf-16", "utf-16-be", "utf-7", "cp850")
        ],
        *[("utf-8", name) for name in ("iso-8859-1", "utf-16", "unknown", "hex", "punycode", "")],
        *[("cp1252", name) for name in ("utf-8", "us-ascii")],
    ],
)
@pytest.mark.parametrize(
    ("name", "encode"), [("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)]
)
def test_any_charset_is_read_even_under_a_wrong_label(written, declared, name, encode):
    head = f"Content-Type: text/plain; charset={declared}\nContent-Transfer-Encoding: {name}\n\n"
    assert parse(head.encode() + encode(SPANISH.encode(written))).text == SPANISH


def test_html_stands_in_for_an_empty_text_part_and_attachments_are_not_read():
    message = EmailMessage()
    message.set_content("")
    message.add_alternative("<p>42</p>", subtype="html")
    message.add_attachment("17", filename="notes.txt")
    forwarded = EmailMessage()
    forwarded.set_content("18")
    message.add_attachment(forwarded, disposition="inline")
    assert parse(message.as_bytes()).text == "42"


@pytest.mark.parametrize(
    "header",
    ["To: a@example.org", "From: a@example.org, b@example.org", "From: a@x.org\nFrom: b@x.org"],
)
def test_a_missing_or_multiple_from_has_no_sender(header):
    assert parse(f"{header}\n\n42".encode()).sender is None


def test_an_address_in_the_display_name_is_not_the_sender():
    assert parse(b'From: "ana@example.org" <bob@example.org>\n\n42').sender == "bob@example.org"


def test_recipients_start_with_the_envelope():
    mail = with_header("Cc: b@example.org; c@example.org\nDelivered-To: PLAY+XYZ@example.org")
    names = [address.removesuffix("@example.org") for address in mail.recipients]
    assert names == ["play+xyz", "play+abc", "b", "c"]


def test_messages_are_told_apart_with_or_without_an_id():
    assert with_header("Message-ID:\n <A1@example.org> (x)").message_id == "<A1@example.org>"
    assert parse(PLAIN).message_id != parse(PLAIN.replace(b"42", b"43")).message_id


def test_the_subject_is_decoded_into_one_line():
    assert parse(b"Subject: Re: =?iso-8859-1?q?Mar=EDa=0Ahoy?=\n\n").subject == "Re: María hoy"


@pytest.mark.parametrize(
    ("result", "failed"),
    [("dmarc=fail (p=none)", True), ("dmarc=pass", False), ("spf=pass (a; dmarc=fail)", False)],
)
def test_a_dmarc_failure_is_reported(result, failed):
    assert with_header(f"Authentication-Results: mx.example.org;\n {result}").dmarc_failed is failed


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Content-Type: multipart/report; report-type=feedback-report", AutomaticKind.COMPLAINT),
        ("Content-Type: multipart/report; report-type=delivery-status", AutomaticKind.BOUNCE),
        ("From: MAILER-DAEMON@example.org", AutomaticKind.BOUNCE),
        ("X-Failed-Recipients: ana@example.org", AutomaticKind.BOUNCE),
        ("Auto-Submitted: auto-replied", AutomaticKind.AUTO_REPLY),
        ("Return-Path: <>", AutomaticKind.AUTO_REPLY),
        ("Precedence: bulk", AutomaticKind.AUTO_REPLY),
        ("X-Apple-Action: VACATION", AutomaticKind.AUTO_REPLY),
        ("Subject: Respuesta automática: Te toca", AutomaticKind.AUTO_REPLY),
    ],
)
def test_automatic_mail_is_told_apart(header, kind):
    assert with_header(header).automatic.kind == kind


@pytest.mark.parametrize(
    "header", ["Auto-Submitted: no", "Subject: Re: Out of office", "X-Auto-Response-Suppress: DR"]
)
def test_a_persons_mail_is_not_automatic(header):
    assert with_header(header).automatic is None


def test_mail_past_the_size_limit_is_refused():
    assert parse(PLAIN.ljust(MAX_BYTES, b"\n")).text == "42"
    with pytest.raises(TooLarge, match=str(MAX_BYTES)):
        parse(PLAIN.ljust(MAX_BYTES + 1))


def test_endless_nesting_keeps_the_sender_and_gives_no_text():
    level = b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n"
    mail = parse(b"From: a@x.org\n" + b"".join(level % (n, n) for n in range(3000)) + b"\n42")
    assert (mail.sender, mail.text) == ("a@x.org", "")


FRAGMENTS = [
    *(b"\n", b"\n\n", b"From: ", b"Subject: =?utf-8?b?", b"?=", b"(" * 2000, b"\n--b\n", b"> "),
    *(b"Content-Type: text/html", b"Content-Type: multipart/mixed; boundary=b", b"; charset*="),
    *(b"; boundary*0*=", b"; boundary*=", b"'", b"Content-Transfer-Encoding: base64\n", b"<![x"),
    *(b"Content-Transfer-Encoding: uue\n", b"Content-Type: message/rfc822\n", b"&#", b"42", b"\0"),
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.binary(max_size=20) | st.sampled_from(FRAGMENTS), max_size=30).map(b"".join))
def test_arbitrary_bytes_never_crash_and_give_storable_text(raw):
    mail = parse(raw)
    assert isinstance(understand(mail.text), Intent)
    stored = "".join([mail.text, mail.subject, mail.message_id, *mail.senders, *mail.recipients])
    assert b"\0" not in stored.encode()
