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
    is_seated = measure.user.seats.filter(game=measure.game_id).exists()
    game = [f"{_('Open the game')}: {absolute('game', measure.game_id)}"] if is_seated else []
    appeal = _("If you think that this is a mistake, write to %(address)s.")
    return simple_letter(
        to,
        _("From the moderators of Take 6"),
        [in_words(measure), *game],
        button=(_("Terms of use"), absolute("terms")),
        closing=[appeal % {"address": settings.TAKE6_CONTACT_ADDRESS}],
        reply_to=settings.TAKE6_CONTACT_ADDRESS,
    )
