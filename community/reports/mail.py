"""A measure as a mail."""

from django.conf import settings
from django.utils.translation import gettext as _

from community.reports.reading import measure_to_tell
from community.reports.shapes import in_words
from core.links import absolute
from outbox.kinds import Letter, Recipient
from outbox.mail.layout import simple_letter
from outbox.models import Notice


def compose(notice: Notice, to: Recipient) -> Letter | None:
    measure = measure_to_tell(notice)
    if measure is None:
        return None
    # A game that the reader has left may be closed to them.
    seats = measure.user.seats.filter(game=measure.game_id)
    game = [f"{_('Open the game')}: {absolute('game', seat.game_id)}" for seat in seats]
    appeal = _("If you think that this is a mistake, write to %(address)s.")
    return simple_letter(
        to,
        _("From the moderators of Take 6"),
        [in_words(measure), *game],
        button=(_("Terms of use"), absolute("terms")),
        closing=[appeal % {"address": settings.TAKE6_CONTACT_ADDRESS}],
        reply_to=settings.TAKE6_CONTACT_ADDRESS,
    )
