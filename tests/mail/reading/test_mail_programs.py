import base64
import struct

import pytest
from asn1crypto import cms
from compressed_rtf import compress
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.reading import (
    Context,
    Move,
    Proposal,
    Unclear,
    added_to_subject,
    parse,
    understand,
)

HAND = Context("choose_card", (4, 8, 12, 15, 17, 23, 24, 42))
ADDED = [
    "Thanks,\nAna García\nCalle Mayor 17, 3º\n28013 Madrid\n+34 600 12 34 56",
    "Bob Stone\nHead of Sales, Region 4\n17 Main Street\nPortland, OR 97201",
    "Ana Martín | Product Manager | Web3 Inc",
    "Tel. 91 123 45 17",
    "Sent from my iPhone 15",
    "Inviato dal mio Redmi Note 12",
    "Wysłane z mojego Pixel 8",
    "Küldve az én Xperia 12 készülékemről",
    "This mail is confidential. If you are not the addressee, delete it within 24 hours.",
    "Should this have reached you in error, tell us. Do not copy it, and if you can, destroy it.",
    "CAUTION: This came from outside the organisation. Do not click links.",
]


def read(body, kind="plain"):
    raw = f"From: ana@example.org\nContent-Type: text/{kind}; charset=utf-8\n\n{body}"
    return understand(parse(raw.encode()).text, HAND)


@pytest.mark.parametrize("added", ADDED)
def test_added_text_neither_hides_a_move_nor_makes_one(added):
    assert read(f"Hi,\n42\n\n{added}") == Move(card=42)
    assert not isinstance(read(f"Hi,\n\n{added}"), Move)


@pytest.mark.parametrize(
    "body",
    [
        "42Sent from my Galaxy",
        "el 42Enviado desde mi iPhone 15",
        "42 pleaseGet Outlook for Android",
        "42-------- Mensaje original --------De: Toma 6 Fecha: 17/12/26\n17",
        "[EXTERNAL] Be careful with this message.\n\n42",
        "External sender: take care.\n________________\n42",
        "Be wary of strangers, and never give out your password.\n\n42",
    ],
)
def test_a_glued_footer_or_a_banner_hides_nothing(body):
    assert read(body) == Move(card=42)


@pytest.mark.parametrize("signature", ["-- \nAna", "Sent from my iPad", "Love,\nAna", "_____\nAna"])
def test_second_thoughts_count_below_a_signature(signature):
    assert read(f"42\n\n{signature}\n\nSorry, I meant 17") == Move(card=17)
    assert read(f"42\n\n{signature}\n\nUnless Ben has moved") == Proposal(Move(card=42))
    assert read(f"42\n\n{signature}\n\n17") == Proposal(Move(card=42))
    assert isinstance(read(f"42\n\n{signature}\n\nNo, don't play it"), Unclear)


def test_second_thoughts_count_inside_an_html_signature():
    html = '42<div class="gmail_signature">Ana<br>Flat 12<br>%s</div>'
    assert read(html % "", "html") == Move(card=42)
    assert read(html % "Oops, 17", "html") == Move(card=17)


@pytest.mark.parametrize(
    ("subject", "added"),
    [
        ("17", "17"),
        ("Re: 17", "17"),
        ("Re: Take 6: 42", ""),
        ("[EXTERNAL] AW: RE[2]: take 6:  42", ""),
        ("Re: Take 6: 42 - play 17", "play 17"),
        ("17 Re: Take 6: 42", "17"),
        ("Re: Take 6: 4", ""),
        ("Re: Take 6: 421", ""),
    ],
)
def test_only_the_players_part_of_a_subject_is_offered(subject, added):
    assert added_to_subject(subject, "Take 6: 42") == added


def test_references_start_with_the_nearest():
    thread = " ".join(f"<{number}@example.org>" for number in range(400))
    mail = parse(f"In-Reply-To: <399@example.org>\nReferences: {thread}\n\n42".encode())
    assert mail.references == tuple(f"{number}@example.org" for number in range(399, 389, -1))


def wrapped(kind, data):
    head = f"Content-Type: application/{kind}\nContent-Transfer-Encoding: base64\n\n"
    return parse(head.encode() + base64.encodebytes(data))


def signed(content):
    inner = {"content_type": "data", "content": content}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner}
    whole = {"content_type": "signed_data", "content": data | {"signer_infos": []}}
    return cms.ContentInfo(whole).dump()


def winmail(attribute, value):
    return (
        b"\x78\x9f\x3e\x22\0\0"
        + struct.pack("<BHHI", 1, attribute, 6, len(value))
        + value
        + b"\0\0"
    )


def winmail_with_property(kind, name, value):
    number = struct.pack("<HHI", 3, 0x17, 1)
    body = struct.pack("<HHII", kind, name, 1, len(value)) + value + b"\0" * (-len(value) % 4)
    return winmail(0x9003, struct.pack("<I", 2) + number + body)


RTF = rb"{\rtf1{\fonttbl{\f0 Arial 17;}}{\*\generator 8;}\fs24 s\'ed, 42\par}"
WRAPPED = [
    ("pkcs7-mime", signed("Content-Type: text/plain\r\n\r\nsí, 42\r\n> 17".encode())),
    ("ms-tnef", winmail(0x800C, "sí, 42\0".encode("cp1252"))),
    ("ms-tnef", winmail_with_property(0x1F, 0x1000, "sí, 42\0".encode("utf-16-le"))),
    ("ms-tnef", winmail_with_property(0x102, 0x1013, b"<p>s&iacute;, 42</p>")),
    ("ms-tnef", winmail_with_property(0x102, 0x1009, compress(RTF))),
]


@pytest.mark.parametrize(("kind", "data"), WRAPPED, ids=range(len(WRAPPED)))
def test_wrapped_text_is_read(kind, data):
    mail = wrapped(kind, data)
    assert (mail.text, mail.sealed) == ("sí, 42", None)


def test_what_cannot_be_opened_is_named():
    enveloped = cms.ContentInfo({"content_type": "enveloped_data"}).dump()
    assert wrapped("pkcs7-mime", enveloped).sealed == "smime"
    assert wrapped("ms-tnef", b"broken").sealed == "winmail"
    assert wrapped("pgp-encrypted", b"Version: 1").sealed == "pgp"
    assert parse(b"\n".join([b"To: a@b\n", b"-----BEGIN PGP MESSAGE-----", b"42"])).sealed == "pgp"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(WRAPPED), st.integers(0, 120), st.binary(max_size=4))
def test_a_damaged_wrapper_never_raises(sample, place, damage):
    kind, data = sample
    mail = wrapped(kind, data[:place] + damage + data[place + 2 :])
    assert not (mail.text and mail.sealed)
