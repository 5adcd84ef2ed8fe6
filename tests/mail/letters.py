"""Reading what the games have sent."""

import re

from django.core import mail


def sent_to(user):
    address = user if isinstance(user, str) else user.email
    return [sent for sent in mail.outbox if sent.to == [address]]


def last_to(user):
    return sent_to(user)[-1]


def html_of(sent):
    return sent.alternatives[0].content


def reply_token(sent):
    return re.fullmatch(r"play\+(\w+)@take6\.test", sent.reply_to[0])[1]


def move_links(text):
    """Each link's token and choice."""
    return re.findall(r"http://take6\.test/m/(\w+)/([\w-]+)", text)
