"""Why a reply changed nothing, in words for its player. Quoted words are ones the reader knows."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.mail.incoming.correspondents import Correspondent
from games.mail.reading import MAX_BYTES, Incoming, Reason, Unclear
from games.mail.reading.mime import Excess
from games.presentation.words import listed
from games.seams import REPLY_HELP

UNCLEAR = {
    Reason.NOTHING_NEW: gettext_lazy(
        "We found nothing in it but quoted text, a greeting or a signature. "
        "Write your answer on the first line."
    ),
    Reason.TWO_CARDS: gettext_lazy("It names several numbers: %(numbers)s. Send just one."),
    Reason.CONFLICTING: gettext_lazy("It asks for several things. Send one at a time."),
    Reason.NEGATED: gettext_lazy("It sounds like a doubt or a change of mind, and we never guess."),
    Reason.QUESTION: gettext_lazy("It sounds like a question, and we never guess."),
    Reason.INCOMPLETE: gettext_lazy("That special needs a card or a row to go with it."),
    Reason.UNDECIDED: gettext_lazy("It sounds as if you have not decided yet, and we never guess."),
    Reason.NO_DATE: gettext_lazy(
        "We could not tell the dates of your vacation, so none is booked. "
        "Write it like “vacation until 10 January”."
    ),
    Reason.NO_TIME: gettext_lazy(
        "We could not tell at what time you want your mail. Write it like “digest 18:00”."
    ),
    Reason.NOT_UNDERSTOOD: gettext_lazy(
        "A program reads these replies, and it found no move in this one. "
        "Reply “help” to see what it knows."
    ),
}


def unclear(found: Unclear) -> str:
    why = str(UNCLEAR[found.reason]) % {"numbers": listed(found.numbers)}
    if found.reason in (Reason.NO_DATE, Reason.NO_TIME):
        return why  # the same reply may have made a move
    quoted = _("You wrote: %(text)s") % {"text": found.excerpt} if found.excerpt else ""
    return "\n".join(filter(None, [quoted, why, _("No move was made.")]))


def sealed(seal: str) -> str:
    if seal == "winmail":
        return _(
            "Its text was inside a winmail.dat that we could not open. "
            "Send it again as plain text or HTML, not as Rich Text."
        )
    said = _(
        "Its text was sealed with %(seal)s, which we could not open. Send it again unencrypted."
    )
    return said % {"seal": "PGP" if seal == "pgp" else "S/MIME"}


def late() -> str:
    return _("It answers an earlier mail, and the game has moved on. This is how it stands now.")


def dead_address() -> str:
    """It names no cause, since a dead token does not tell which of many it was."""
    return _(
        "It answers an earlier mail, whose reply address no longer works. "
        "Reply to this mail instead."
    )


def too_large() -> str:
    said = _("It was larger than %(limit)s MB. Send it again without attachments.")
    return said % {"limit": MAX_BYTES // 2**20}


def past_a_limit(excess: Excess) -> str:
    if excess is Excess.PARTS:
        return _("It had too many parts. Send it again without attachments.")
    if excess is Excess.HEADER:
        return _("One of its headers was too complex to read. Send it again as plain text.")
    return too_large()


def wrong_sender(message: Incoming, who: Correspondent) -> str:
    if message.dmarc_failed:
        source = _("It failed the check that it came from the address that it shows (DMARC).")
    # An address that nobody has verified gets no text that a stranger chose.
    elif who.user and message.sender and message.sender.isprintable():
        source = _("It came from %(sender)s.") % {"sender": message.sender}
    else:
        source = _("It came from another address.")
    rule = _("Only replies from %(address)s count. Do not forward our mails: they act for you.")
    return "\n".join([source, rule % {"address": who.address}])


def what_to_write() -> str:
    lines = [
        _("Write as you like. We look for one of these:"),
        _("“42” plays or picks that card. Send another to change it, until everyone has moved."),
        _("“3 row 2” or “3 cheapest” also says which row to take if the card fits nowhere."),
        _("“42 then 17 then 88” plays the first and plans the rest. “cancel my plan” undoes it."),
        _("“row 2” or “cheapest” chooses a row when we ask for one."),
        _("“always cheapest” takes the cheapest row without asking. “ask me” undoes it."),
        _("“option 2” uses a special from the list."),
        _("“status” sends you the table as it stands."),
        *map(str, REPLY_HELP),
        _("“vacation until 10 January” holds your deadlines. “I am back” ends it."),
        _("“digest 18:00” brings all your games in one mail a day. “no digest” undoes it."),
        _("“A 42” answers game A of that daily mail. Put each game on a line of its own."),
        _("“no receipts” stops our confirmation of each move. “receipts on” undoes it."),
        _("“rematch”, in reply to a game’s last mail, starts another with the same people."),
        _("“resume” takes your seat back from autopilot."),
        _("“resign” leaves the game for good, once you have confirmed it."),
        _("“unsubscribe” stops all game mail, and “subscribe” starts it again."),
    ]
    return "\n".join(lines)
