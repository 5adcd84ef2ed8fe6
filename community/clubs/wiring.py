"""What clubs add to Home, the outbox, replies, links, an account's data and the admin."""

from django.contrib import admin

from accounts.models import account_changed, address_left
from community.clubs import api, links, personal_data, push, reading, tokens
from community.clubs.actions import invitations, membership
from community.clubs.admin import ClubAdmin
from community.clubs.mail import incoming, outgoing
from community.clubs.models import Club
from community.clubs.web import clubs
from core.registries import INVITATION_COUNTS, PERSONAL_DATA, PRUNING_JOBS, PersonalData
from games.api.links import CONFIRMERS
from games.links.meanings import READERS
from games.mail.incoming.reader import HANDLERS
from games.seams import HOME_SECTIONS
from outbox.kinds import Kind, register

# With switches of their own, these would reach those who have switched every other kind off.
register(
    Kind(
        invitations.KIND,
        outgoing.compose_invitation,
        push.compose_invitation,
        to_unverified=True,
        outlasts_cap=True,
        follows="invitation",
    )
)
register(
    Kind(
        invitations.WITHDRAWAL,
        outgoing.compose_withdrawal,
        to_unverified=True,
        follows="invitation",
    )
)
register(Kind(membership.NEWS, outgoing.compose_news, push.compose_news, follows="your_turn"))
register(Kind(incoming.ANSWER, outgoing.compose_answer, to_unverified=True))

HANDLERS.update(dict.fromkeys([tokens.INVITATION_REPLY, tokens.MEMBER_REPLY], incoming.handle))
READERS.update(
    club=links.of_club,
    club_invite=links.of_invite,
    club_invitation=lambda token: links.of_invitation(links.live_invitation(token)),
)
CONFIRMERS["club_invitation"] = api.confirm_invitation

HOME_SECTIONS.append(clubs.home_section)
INVITATION_COUNTS.append(lambda user: reading.invitations_for(user).count())

account_changed.connect(membership.follow_account)
account_changed.connect(invitations.follow_account)
address_left.connect(invitations.on_address_left)
PRUNING_JOBS.append(invitations.prune)
PERSONAL_DATA.append(PersonalData(personal_data.export, personal_data.erase, personal_data.merge))

admin.site.register(Club, ClubAdmin)
