"""Cuts lines into clauses, which is how far a "not" or an "if" reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.mail.reading.intents import Command
from games.mail.reading.lexicon import Token
from games.mail.reading.lines import Line
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag

MENTION = Tag.NUMBER | Tag.SPECIAL
VERB = Tag.PLAY | Tag.CHOOSE
DENIAL = Tag.NEGATION | Tag.KEEP
SMALL_TALK = Tag.GREETING | Tag.THANKS | Tag.FAREWELL | Tag.APOLOGY | Tag.ASIDE | Tag.NAME
# Words that may stand around a request without changing what it asks for.
PLAIN = (
    SMALL_TALK
    | Tag.PLAY
    | Tag.CHOOSE
    | Tag.SELF
    | Tag.PLEASE
    | Tag.REQUEST
    | Tag.CORRECT
    | Tag.THEN
    | Tag.CARD
    | Tag.PERSON
    | Tag.FILLER
    | Tag.POSTSCRIPT
    | Tag.ARTICLE
    | Tag.LINK
    | Tag.AND
    | Tag.BUT
    | Tag.SO
)

_OPENERS = Tag.AND | Tag.OR | Tag.BUT | Tag.SO | Tag.IF
_OPENERS_AFTER_A_NUMBER = Tag.THANKS | Tag.FAREWELL | Tag.APOLOGY | Tag.ASIDE | Tag.RETRACT
_NAMED_BY_A_COLON = Tag.ROW | Tag.OPTION | Tag.PLAY
_AFTER_A_YES = SMALL_TALK | Tag.PLEASE | Tag.COMMAND | Tag.MARK


@dataclass(frozen=True, slots=True)
class Clause:
    tokens: tuple[Token, ...]
    sentence: int
    end: str  # the mark that closes it, if any
    is_question: bool
    is_signed: bool

    def has(self, tags: Tag) -> bool:
        return has(self.tokens, tags)

    def is_only(self, tags: Tag) -> bool:
        return all(token.has(tags) for token in self.tokens)

    def opens_with(self, tags: Tag) -> bool:
        return has(self.tokens[:1], tags)

    def part(self, start: int, stop: int | None = None) -> "Clause":
        return replace(self, tokens=self.tokens[start:stop], end=self.end if stop is None else "")


def is_plain(token: Token) -> bool:
    return token.has(PLAIN | MENTION) or token.command in (Command.YES, Command.OK)


def sentence_of(clause: Clause, among: Sequence[Clause]) -> list[Clause]:
    """Those of the clauses that stand in the same sentence as this one."""
    return [each for each in among if each.sentence == clause.sentence]


def split(lines: Sequence[Line]) -> list[Clause]:
    sentences = [(line, tokens) for line in lines for tokens in _sentences(line.tokens)]
    clauses = []
    for number, (line, sentence) in enumerate(sentences):
        parts = list(_parts(_yes_or_if(sentence)))
        is_question = False
        for index, (start, tokens, end) in enumerate(parts):
            # A question mark reaches back to the last comma, or to the word that opens it.
            mark = next((end for _, _, end in parts[index:] if end), "")
            asks = has(tokens[:1], Tag.QUESTION | Tag.REQUEST) and sentence[-1].text == "?"
            is_question = is_question or start == "¿" or mark == "?" or asks
            clauses.append(Clause(tokens, number, end, is_question, line.is_signed))
    return clauses


def _sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        following = tokens[index + 1].text if index + 1 < len(tokens) else ""
        if token.text in (".", "!", "?") and following not in ("!", "?"):
            yield tokens[start : index + 1]
            start = index + 1
    if tokens[start:]:
        yield tokens[start:]


def _yes_or_if(sentence: list[Token]) -> list[Token]:
    """A word that can mean either is a yes if nothing follows that could be a condition."""
    settled = []
    for index, token in enumerate(sentence):
        if token.has(Tag.IF) and token.command:
            rest = sentence[index + 1 :]
            if rest and rest[0].command is Command.NO:
                token = Token(token.text, Tag.IF)
            elif not rest or rest[0].has(_AFTER_A_YES):
                token = replace(token, tags=Tag.COMMAND)
            elif all(each.has(Tag.ARTICLE | Tag.NUMBER | _AFTER_A_YES) for each in rest):
                token = Token(token.text, Tag.HEDGE)
            else:
                token = Token(token.text, Tag.IF)
        settled.append(token)
    return settled


def _parts(sentence: list[Token]) -> Iterator[tuple[str, tuple[Token, ...], str]]:
    """Each clause's tokens, between the marks that open and close it."""
    start = ""
    tokens: list[Token] = []
    for token in sentence:
        if token.has(Tag.MARK):
            if tokens and not (token.text == ":" and tokens[-1].has(_NAMED_BY_A_COLON)):
                yield start, tuple(tokens), token.text
                tokens = []
            start = token.text
            continue
        if tokens and _opens_clause(token, tokens):
            yield start, tuple(tokens), ""
            tokens = []
        tokens.append(token)
    if tokens:
        yield start, tuple(tokens), ""


def _opens_clause(token: Token, before: list[Token]) -> bool:
    if token.has(_OPENERS):
        return True
    if not has(before, Tag.NUMBER):
        return False
    # Dictation has no commas, but after "play 42" a new subject starts a new thought.
    starts_anew = token.has(Tag.SELF) and has(before, Tag.PLAY | Tag.CHOOSE)
    return starts_anew or token.has(_OPENERS_AFTER_A_NUMBER)
