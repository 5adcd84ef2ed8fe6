"""What games add to the outbox, the signals, the sweep, an account's data and the admin."""

from django.contrib import admin
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import SEAT_MARKERS
from accounts.models import account_changed, address_left
from accounts.web.settings import SECTIONS
from core.registries import BADGE_COUNTS, PERSONAL_DATA, PRUNING_JOBS, SWEEP_JOBS, PersonalData
from games import personal_data, push
from games.actions import account_changes, giving_back, held_seats, invitations, renewing, set_back
from games.actions.sweep import sweep_games
from games.admin.game_page import mark_awaited_if_paused
from games.admin.games import GameAdmin
from games.admin.inbound import InboundMailAdmin
from games.mail.incoming import polling, webhook
from games.mail.outgoing import answers, digest, invitation, turns
from games.models import AnswerSheet, Game, InboundMail, RelayedEvent
from games.notices import occasions, seating
from games.signals import game_changed, game_ended
from games.stream.publishing import announce
from games.tables import summary
from games.web import home
from outbox import digests
from outbox.kinds import Kind, register
from outbox.models import Suspension
from outbox.push import waiting

register(
    Kind(
        "invitation",
        invitation.compose,
        push.to_invitee,
        _("Someone invites me"),
        to_unverified=True,
        outlasts_cap=True,
    )
)
for name, label in {
    "your_turn": _("It is my turn"),
    "reminder": _("My time is running out"),
    "moved_for_you": _("A move was made for me"),
    "game_over": _("A game has ended"),
}.items():
    register(
        Kind(
            name,
            turns.compose,
            push.to_player,
            label,
            newest_only=True,
            in_digest=name in ("your_turn", "reminder"),
            catches_up=name == "your_turn",
        )
    )
register(
    Kind(
        "clock_changed",
        turns.compose,
        push.to_player,
        newest_only=True,
        in_digest=True,
        follows="your_turn",
    )
)
register(Kind("seat_changed", turns.compose, push.to_player, follows="your_turn"))
register(Kind("seat_lost", answers.to_departed, push.to_outsider, follows="game_over"))
register(Kind("invitation_lapsed", answers.to_departed, push.to_outsider, follows="invitation"))
register(Kind(digests.KIND, digest.compose, newest_only=True, follows="your_turn"))
# Asked for by a reply, so it cannot be switched off and ignores quiet hours.
register(Kind("answer", answers.compose, to_unverified=True))
register(seating.REMOVED)
register(seating.INVITATION_STUCK)
register(seating.INVITATION_DECLINED)
register(seating.SEAT_FREED)
waiting.SOURCES.append(push.also_waiting)


game_changed.connect(announce)
game_ended.connect(occasions.tell_of_the_end)
account_changed.connect(account_changes.settle_soon)
address_left.connect(held_seats.on_address_left)
webhook.connect()
post_save.connect(held_seats.on_suspension_saved, Suspension)
post_delete.connect(renewing.on_suspension_lifted, Suspension)

SWEEP_JOBS.extend([sweep_games, account_changes.queue_unsettled, polling.queue_due])
PRUNING_JOBS.extend([invitations.prune, InboundMail.prune, AnswerSheet.prune])
PRUNING_JOBS.extend([giving_back.prune, set_back.look_for_stamps, RelayedEvent.prune])
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase, personal_data.merge))
BADGE_COUNTS.append(summary.badge)
SECTIONS.append(home.record_section)
SEAT_MARKERS.append(mark_awaited_if_paused)


admin.site.register(Game, GameAdmin)
admin.site.register(InboundMail, InboundMailAdmin)
