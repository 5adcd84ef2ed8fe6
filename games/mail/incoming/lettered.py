"""A reply to a digest, which answers several games by their letters."""

import hashlib
import logging
from collections.abc import Mapping, Sequence

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.mail import reading
from games.mail.incoming import account, explanations, playing, seated
from games.mail.incoming.answering import MOST_TEXT_KEPT, Outcome, Verdict, together
from games.mail.incoming.correspondents import Correspondent
from games.mail.incoming.playing import Player
from games.mail.reading import (
    Command,
    Context,
    Intent,
    Move,
    Plan,
    Proposal,
    Reason,
    Request,
    Unclear,
)
from games.models import AnswerSheet, InboundMail
from games.models.inbound import Entry
from games.presentation.words import listed
from games.tables.table import Table

logger = logging.getLogger(__name__)

# Without a letter, these are meant for every game of the mail.
FOR_EVERY_GAME = (Command.ALWAYS_CHEAPEST, Command.ASK_ROWS)


class Reply:
    """Each game's part is stored as a reply of its own, so that its game's record is whole."""

    def __init__(
        self,
        record: InboundMail,
        who: Correspondent,
        sheet: AnswerSheet,
        tables: Mapping[str, Table],
    ) -> None:
        self.record = record
        self.who = who
        self.user = sheet.user
        self.letters = [entry["letter"] for entry in sheet.entries]
        self.players = {
            entry["letter"]: player
            for entry in sheet.entries
            if (player := _player(sheet.user, entry, tables))
        }

    def obey(self, text: str) -> Verdict:
        pairs, rest = reading.by_letter(text, self.letters)
        is_asked = any(player.is_asked for player in self.players.values())
        context = Context(
            is_asked=is_asked, today=timezone.localdate(), language=self.user.language
        )
        if not pairs and len(self.players) == 1:
            # With one game in the mail, nobody needs to write its letter.
            (letter,) = self.players
            context = playing.context_for(self.players[letter])
        verdicts, for_games = self._for_the_account(reading.understand_all(rest, context))
        by_letter = dict(pairs)
        unlettered = self._whose(for_games, rest, has_letters=bool(pairs))
        for letter in dict.fromkeys([*by_letter, *unlettered]):
            said = by_letter.get(letter, "")
            if letter in self.players:
                self._obey_in_game(letter, said, text, unlettered.get(letter, []))
            else:
                verdicts.append(Verdict(Outcome.UNCLEAR, self._no_such_letter(letter)))
        if self.record.parts.exists():
            if pairs and (stray := self._not_placed(rest, for_games, unlettered)):
                verdicts.append(stray)
            return together([*verdicts, Verdict(Outcome.SEVERAL)])
        if for_games and not pairs and not self.players:
            verdicts += [Verdict(Outcome.REFUSED, self._no_such_letter(a)) for a in self.letters]
        elif for_games and not pairs:
            verdicts.append(_without_a_letter(for_games[-1], self.letters))
        return together(verdicts)

    def _for_the_account(self, intents: Sequence[Intent]) -> tuple[list[Verdict], list[Intent]]:
        """What the text without a letter came to, and what of it can only be about a game."""
        verdicts, left = [], []
        for intent in intents:
            if verdict := account.obey(self.who, intent) or self._about_all_games(intent):
                verdicts.append(verdict)
            else:
                left.append(intent)
        return verdicts, left

    def _about_all_games(self, intent: Intent) -> Verdict | None:
        if intent is Command.STATUS:
            return Verdict(Outcome.INFORMED)
        if intent is Command.HELP:
            return Verdict(Outcome.INFORMED, explanations.what_to_write())
        if intent is Command.RESUME and (said := account.end_vacation(self.user, True)):
            return Verdict(Outcome.RESUMED, said)
        if isinstance(intent, Unclear) and intent.reason in (Reason.NO_DATE, Reason.NO_TIME):
            return Verdict(Outcome.UNCLEAR, explanations.unclear(intent))
        return None

    def _whose(
        self, intents: list[Intent], rest: str, has_letters: bool
    ) -> dict[str, list[Intent]]:
        """The games that the text without a letter is about, as far as that is plain."""
        if len(self.players) == 1 and not has_letters:
            return dict.fromkeys(self.players, intents) if intents else {}
        shared = [intent for intent in intents if intent in FOR_EVERY_GAME]
        found = {letter: list(shared) for letter in self.players if shared}
        last = intents[-1] if intents else None
        asking = [letter for letter, player in self.players.items() if player.proposal]
        if last in (Command.YES, Command.NO) or (last is Command.OK and not has_letters):
            if len(asking) == 1 and (not has_letters or last is Command.YES):
                found.setdefault(asking[0], []).append(last)
        elif not has_letters and (guess := self._only_game_for(rest)):
            found.setdefault(guess[0], []).append(guess[1])
        return found

    def _only_game_for(self, text: str) -> tuple[str, Intent] | None:
        """A card that only one of the hands holds is proposed there, or confirms its proposal."""
        fitting = []
        for letter, player in self.players.items():
            context = playing.context_for(player)
            intent = reading.understand(text, context)
            request = reading.as_if_sure(intent)
            if isinstance(request, Move | Plan) and _first_card(request) in context.cards:
                is_proposed = player.proposal and request == Move(**player.proposal.move or {})
                fitting.append((letter, intent if is_proposed else Proposal(request)))
        return fitting[0] if len(fitting) == 1 else None

    def _not_placed(
        self, rest: str, intents: list[Intent], placed: dict[str, list[Intent]]
    ) -> Verdict | None:
        """For a move or a command beside the lettered ones, which must not vanish in silence."""
        last = intents[-1] if intents else None
        if last is None or last is Command.OK or any(last in each for each in placed.values()):
            return None
        parts = self.record.parts
        if isinstance(last, Unclear) or parts.filter(outcome=Outcome.PROPOSED).exists():
            return None
        if not isinstance(last, Command):
            hands = (playing.context_for(player).cards for player in self.players.values())
            if not any(_first_card(last) in hand for hand in hands):
                return None
        said = _("We could not tell which game this is about: %(text)s")
        advice = _without_a_letter(last, self.letters).reason
        return Verdict(Outcome.UNCLEAR, said % {"text": reading.shortened(rest)} + "\n" + advice)

    def _obey_in_game(self, letter: str, said: str, text: str, shared: list[Intent]) -> None:
        player = self.players[letter]
        try:
            with transaction.atomic():
                context = playing.context_for(player)
                in_full = reading.with_the_rest(text, self.letters, letter, context.cards)
                own = _weighed(said, in_full, context) if said or not shared else ()
                settings = [each for each in shared if each in FOR_EVERY_GAME or not own]
                verdict = seated.obey(self.who, player, [*settings, *own])
        except (OperationalError, InterfaceError):
            raise
        except Exception:  # one broken game must not cost the player their other moves
            logger.exception("A part of a reply failed", extra={"game_id": player.table.game.pk})
            verdict = Verdict(Outcome.REFUSED, _("Something went wrong on our side."))
        whole = self.record
        part = InboundMail(
            digest=hashlib.sha256(f"{whole.digest} {letter}".encode()).hexdigest(),
            whole=whole,
            letter=letter,
            game=player.table.game,
            step=player.step,
            text=(said or text)[:MOST_TEXT_KEPT],
            **{
                name: getattr(whole, name)
                for name in ("door", "sender", "message_id", "written_at", "user")
            },
        )
        verdict.write_on(part)
        part.save()

    def _no_such_letter(self, letter: str) -> str:
        if letter in self.letters:
            return _("You no longer have a seat in game %(letter)s.") % {"letter": letter}
        said = _("That mail has no game %(letter)s. It has: %(letters)s.")
        return said % {"letter": letter, "letters": listed(self.letters)}


def _player(user: User, entry: Entry, tables: Mapping[str, Table]) -> Player | None:
    table = tables.get(entry["game"])
    seat = table and table.seat_of(user.pk)
    return (
        seated.player_at(user, table, seat, entry["step"], entry["question"])
        if table and seat
        else None
    )


def _weighed(said: str, in_full: str, context: Context) -> tuple[Intent, ...]:
    """A move is only sure if the lines without a letter neither doubt it nor take it back."""
    *settings, own = reading.understand_all(said, context)
    if in_full == said or not isinstance(own, Request):
        return (*settings, own)
    amid = reading.understand(in_full, context)
    card = _first_card(amid)
    is_elsewhere = card is not None and card not in context.cards
    is_unplaced = isinstance(amid, Unclear) and amid.reason is Reason.TWO_CARDS
    if amid == own or is_elsewhere or is_unplaced:
        return (*settings, own)
    if isinstance(amid, Request):
        return (*settings, Proposal(amid))
    return (*settings, amid if isinstance(amid, Proposal) else Proposal(own))


def _first_card(intent: Intent | None) -> int | None:
    request = reading.as_if_sure(intent)
    if isinstance(request, Plan):
        return request.cards[0]
    return request.card if isinstance(request, Move) else None


def _without_a_letter(intent: Intent, letters: list[str]) -> Verdict:
    said = [explanations.unclear(intent)] if isinstance(intent, Unclear) else []
    advice = _("Start each answer with its game’s letter, such as “%(letter)s”.")
    said += [advice % {"letter": letters[0]}] if letters else []
    return Verdict(Outcome.UNCLEAR, "\n".join(said))
