"""Stopping and restarting mail by reply, for those who never open a page."""

from django.utils.translation import gettext as _

from games.mail.incoming.correspondents import Correspondent
from games.mail.incoming.verdicts import Outcome, Verdict
from outbox import addresses
from outbox.unsubscribe import Subscriber


def change(who: Correspondent, wanted: bool) -> Verdict:
    Subscriber(who.user.pk if who.user else "", addresses.digest(who.address)).subscribe(wanted)
    if not wanted:
        return Verdict(Outcome.UNSUBSCRIBED)
    addresses.lift_suspension(who.address)
    return Verdict(Outcome.SUBSCRIBED, _("Mail is on again."))
