"""A reply's new text, parted into the lines that other apps take and the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from accounts.models import User
from games.links import tokens
from games.mail import reading
from games.mail.incoming.answering import MOST_TEXT_KEPT, Outcome, Verdict
from games.mail.reading import Command, Incoming, Reason, Unclear
from games.models import InboundMail
from games.seams import LINE_TAKERS, ReplyText, Report, TakenLines
from games.tables.table import Table

_NOTHING = Unclear(Reason.NOTHING_NEW)


@dataclass
class Written:
    rest: str = ""
    taken: list[TakenLines] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)

    def read(self, reply: ReplyText) -> None:
        self.rest = reply.text
        for take in LINE_TAKERS:
            if lines := take(replace(reply, text=self.rest)):
                self.rest = lines.rest
                self.taken.append(lines)

    def obey_taken(self, user: User) -> None:
        self.reports = [report for lines in self.taken for report in lines.obey(user)]

    def is_all_taken(self, is_asked: bool) -> bool:
        """Whether courtesies are all that is left. An "ok" counts if the mail put a question."""
        slight = (_NOTHING,) if is_asked else (_NOTHING, Command.OK)
        return bool(self.reports) and reading.understand(self.rest) in slight

    def alone(self, is_awaited: bool) -> Verdict:
        is_done = any(report.is_done for report in self.reports)
        # Whoever got what they asked for has tried no move, and must not read that one failed.
        unmoved = _("It is still your turn.") if is_done else _("No move was made.")
        outcome = Outcome.CHANGED if is_done else Outcome.REFUSED
        return self.before(Verdict(outcome, unmoved if is_awaited else ""))

    def before(self, verdict: Verdict) -> Verdict:
        """The verdict on the rest, headed by what became of the taken lines."""
        said = [*(report.text for report in self.reports), verdict.reason]
        is_idle = verdict.outcome in (Outcome.UNCLEAR, Outcome.REFUSED)
        # "Your reply changed nothing" would be untrue.
        is_done = any(report.is_done for report in self.reports)
        outcome = Outcome.INFORMED if is_idle and is_done else verdict.outcome
        return replace(verdict, outcome=outcome, reason="\n".join(filter(None, said)))


def written_in(
    message: Incoming, record: InboundMail, our_subject: str, tables: Mapping[str, Table]
) -> Written:
    """The body, or what was added to the subject if the rest of the body says nothing."""
    writer = record.user.username if record.user else ""
    body = ReplyText(tokens.blanked(message.text), tables, message.typed_lines, writer)
    written = Written()
    written.read(body)
    text = body.text
    is_silent = reading.understand(written.rest) == _NOTHING
    if is_silent and (added := reading.added_to_subject(record.subject, our_subject)):
        text = f"{added}\n{text}" if written.taken else added
        written.read(replace(body, text=added, is_subject=True))
    record.text = text[:MOST_TEXT_KEPT]
    return written
