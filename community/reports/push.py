"""A measure as a push."""

from django.utils.translation import gettext as _

from community.reports.reading import measure_to_tell
from community.reports.shapes import in_words
from outbox.kinds import Push, Recipient
from outbox.models import Notice


def compose(notice: Notice, to: Recipient) -> Push | None:
    measure = measure_to_tell(notice)
    if measure is None:
        return None
    subject = _("From the moderators of Take 6")
    return Push(subject=subject, text=in_words(measure), data={"kind": notice.kind})
