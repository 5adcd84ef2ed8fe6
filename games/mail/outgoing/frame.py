"""What all game mails share: a subject that never changes, and the marks for the reply reader."""

import re
from collections.abc import Sequence
from typing import Any

from games.mail import tokens
from games.mail.reading import REPLY_MARKERS, WRAPPER_NAME
from games.views import View
from outbox.kinds import Letter
from outbox.layout import render_letter
from outbox.recipients import Recipient

_QUOTED = re.compile("([“«].+?[”»])")


def subject_of(view: View) -> str:
    """The same for a whole game, or Gmail would break its thread."""
    return f"Take 6: {view['name']}" if view["name"] else f"Take 6 #{view['id'][:6]}"


def game_letter(
    template: str,
    context: dict[str, Any],
    to: Recipient,
    subject: str,
    *,
    reply_token: str,
    secrets: Sequence[str] = (),
    **fields: Any,
) -> Letter:
    reply_to = tokens.reply_address(reply_token) if reply_token else ""
    marker = REPLY_MARKERS.get(to.language, REPLY_MARKERS["en"]) if reply_to else ""
    marks: dict[str, Any] = {"marker": marker, "wrapper": WRAPPER_NAME, "can_reply": bool(reply_to)}
    marks["lead_parts"] = [_emphasised(line) for line in context.get("lead", ())]
    return render_letter(
        f"games/mail/{template}",
        context | marks,
        to,
        subject,
        optional=True,
        secrets=[reply_token, *secrets],
        reply_to=reply_to,
        **fields,
    )


def _emphasised(line: str) -> list[tuple[str, bool]]:
    """The line in pieces, each with whether it quotes something that a player can write."""
    return [(piece, bool(at % 2)) for at, piece in enumerate(_QUOTED.split(line))]
