"""The words and clauses on either side of a mention."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.mail.reading.clauses import SMALL_TALK, VERB, Clause, sentence_of
from games.mail.reading.lexicon import Token
from games.mail.reading.vocabulary import Tag

GAME_TALK = Tag.PLAY | Tag.CARD | Tag.ROW | Tag.JARGON | Tag.FITS


@dataclass(frozen=True, slots=True)
class Vicinity:
    """A mention among its neighbours."""

    own: Clause
    left: Sequence[Token]
    right: Sequence[Token]
    before: Sequence[Clause]
    after: Sequence[Clause]

    @property
    def lead(self) -> list[Clause]:
        """The clauses before it in its own sentence."""
        return sentence_of(self.own, self.before)

    @property
    def tail(self) -> list[Clause]:
        """The clauses after it in its own sentence."""
        return sentence_of(self.own, self.after)

    @property
    def is_bare(self) -> bool:
        return not self.own.has(VERB | Tag.PLEASE | Tag.ROW | Tag.FITS)

    @property
    def is_outright(self) -> bool:
        """With a verb that is about cards."""
        return self.own.has(Tag.PLAY)


def is_strange(tokens: Sequence[Token]) -> bool:
    """Whether any of the words is in no vocabulary."""
    return any(not token.tags for token in tokens)


def is_off_topic(clause: Clause) -> bool:
    return is_strange(clause.tokens) and not clause.has(GAME_TALK | SMALL_TALK)
