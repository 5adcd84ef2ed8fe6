"""Why a reply changed nothing, in words for its player. Quoted words are ones the reader knows."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.mail.incoming.correspondents import Correspondent
from games.mail.reading import MAX_BYTES, Incoming, Reason, Unclear
from games.presentation.words import listed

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
    Reason.NOT_UNDERSTOOD: gettext_lazy(
        "A program reads these replies, and it knows only a few words. Reply “help” to see them."
    ),
}


def unclear(found: Unclear) -> str:
    why = str(UNCLEAR[found.reason]) % {"numbers": listed(found.numbers)}
    quoted = _("You wrote: %(text)s") % {"text": found.excerpt} if found.excerpt else ""
    return "\n".join(filter(None, [quoted, why, _("Nothing has changed.")]))


def late() -> str:
    return _("It answers an earlier mail, and the game has moved on. This is how it stands now.")


def dead_address() -> str:
    return _(
        "It went to a reply address that no longer works, as happens when a password is reset "
        "or an address is changed. Reply to this mail instead."
    )


def too_large() -> str:
    said = _("It was larger than %(limit)s MB. Send it again without attachments.")
    return said % {"limit": MAX_BYTES // 2**20}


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
        _("Write one of these on the first line of a reply:"),
        _("“42” plays or picks that card. Send another to change it, until everyone has moved."),
        _("“3 row 2” or “3 cheapest” also says which row to take if the card fits nowhere."),
        _("“row 2” or “cheapest” chooses a row when we ask for one."),
        _("“option 2” uses a special from the list."),
        _("“status” sends you the table as it stands."),
        _("“resume” takes your seat back from autopilot."),
        _("“resign” leaves the game for good, once you have confirmed it."),
        _("“unsubscribe” stops all game mail, and “subscribe” starts it again."),
    ]
    return "\n".join(lines)
