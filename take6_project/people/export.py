"""All that is kept about an account, for its owner. Games come from the one view of a game."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts import limits
from accounts.models import User
from accounts.profile import block_entry, profile, token_entry
from core.times import rfc3339
from games import store, views
from games.models import InboundMail, Invitation, Play, Seat
from outbox.models import Notice
from take6_project.people.record import record

GAMES_PER_QUERY = 100


def export(user: User) -> dict[str, Any]:
    limits.EXPORTS_PER_ACCOUNT.spend(user.pk)
    invitations = Invitation.objects.filter(Q(inviter=user) | Invitation.addressed_to(user))
    # What a stranger wrote to this account's reply address is not its owner's data.
    replies = InboundMail.objects.filter(user=user).exclude(
        outcome=InboundMail.Outcome.WRONG_SENDER
    )
    return {
        "exported_at": rfc3339(timezone.now()),
        "profile": profile(user),
        "record": record(user),
        "tokens": [token_entry(token) for token in user.tokens.order_by("created_at")],
        "blocks": [block_entry(block) for block in user.blocks.select_related("blocked")],
        "vacations": [
            {"starts_at": rfc3339(vacation.starts_at), "ends_at": rfc3339(vacation.ends_at)}
            for vacation in user.vacations.order_by("starts_at")
        ],
        "invitations": [
            views.invitation_sent(each, user) for each in invitations.order_by("created_at")
        ],
        "notices": [_notice(each) for each in user.notices.filter(status=Notice.Status.SENT)],
        "replies": [_reply(each) for each in replies.order_by("received_at")],
        "games": list(_games(user)),
    }


def _notice(notice: Notice) -> dict[str, Any]:
    return {
        "kind": notice.kind,
        "channel": notice.channel,
        "sent_at": rfc3339(notice.finished_at),
        "address": notice.sent_to,
        "subject": notice.subject,
    }


def _reply(mail: InboundMail) -> dict[str, Any]:
    return {
        "received_at": rfc3339(mail.received_at),
        "game_id": mail.game_id,
        "text": mail.text,
        "outcome": mail.outcome,
    }


def _games(user: User) -> Iterator[dict[str, Any]]:
    ids = list(
        Seat.objects.filter(user=user).order_by("game__created_at").values_list("game", flat=True)
    )
    for start in range(0, len(ids), GAMES_PER_QUERY):
        batch = ids[start : start + GAMES_PER_QUERY]
        moves = _moves(user, batch)
        for table in store.read_tables(batch):
            if seat := table.seat_of(user.pk):
                # A file gets passed around, and these two open other players' hands and the door.
                view = views.seat_view(table, seat) | {"secret": None, "invite_code": None}
                yield {"view": view, "salt": seat.salt, "moves": moves[seat.pk]}


def _moves(user: User, game_ids: list[str]) -> dict[int, list[dict[str, Any]]]:
    """By seat."""
    moves = defaultdict(list)
    for play in Play.objects.filter(seat__user=user, seat__game__in=game_ids).order_by("step"):
        made = {"step": play.step, "by": play.source, "at": rfc3339(play.at)}
        moves[play.seat_id].append(made | play.move)
    return moves
