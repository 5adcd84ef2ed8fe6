"""The mail to a seated player: your turn, a reminder, we moved for you, game over."""

from django.utils.translation import gettext as _

from games.mail.outgoing.occasions import occasion_for
from games.mail.outgoing.table import table_letter
from games.phrases import move_text
from outbox.kinds import Letter
from outbox.models import Notice
from outbox.recipients import Recipient


def compose(notice: Notice, to: Recipient) -> Letter | None:
    occasion = occasion_for(notice)
    if occasion is None:
        return None
    lead = [occasion.reason] if occasion.reason else []
    if notice.kind == "moved_for_you":
        for play in occasion.seat.plays.filter(step=notice.params["step"]):
            move = {name: value for name, value in play.move.items() if name != "cheapest"}
            lead.append(_("The move we made: %(move)s.") % {"move": move_text(move or play.move)})
    return table_letter(occasion.table, occasion.seat, to, lead, headline=occasion.headline)
