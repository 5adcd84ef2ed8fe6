"""The vocabularies as tables to look phrases up in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import product
from operator import or_

from games.mail.reading.folding import fold
from games.mail.reading.intents import Command
from games.mail.reading.vocabulary import VOCABULARIES, Tag, Vocabulary

Phrase = tuple[str, ...]

_DRAWN_OUT = re.compile(r"([a-z])\1+$")
_OFTEN_MISTYPED = Tag.PLAY | Tag.PLEASE | Tag.THANKS
_SHORTEST_MISTYPED = 4
_SHORTEST_COURTESY = 6


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a known phrase, a number or a mark. An unknown word has no tags."""

    text: str = ""
    tags: Tag = Tag(0)  # noqa: RUF009 (a flag is immutable)
    value: int = 0  # of a number, an ordinal, a month and so on
    command: Command | None = None
    special: str | None = None

    def has(self, tags: Tag) -> bool:
        # Flag's own "&" builds a new member each time, which is most of a reply's cost.
        return bool(self.tags._value_ & tags._value_)


@dataclass(frozen=True)
class Lexicon:
    phrases: dict[Phrase, Token]
    beginnings: frozenset[Phrase]
    words: frozenset[str]
    slips: dict[str, Tag]  # of the words that matter most

    def longest(self, words: Sequence[str], start: int) -> tuple[int, Token]:
        """The longest phrase at that place, and its length, which is 0 if there is none."""
        found = 0, Token()
        for end in range(start + 1, len(words) + 1):
            phrase = tuple(words[start:end])
            if phrase not in self.beginnings:
                break
            if phrase in self.phrases:
                found = end - start, self.phrases[phrase]
        return found

    def mistyped(self, word: str) -> Tag:
        """The tags of the verb or the courtesy that an unknown word is one slip away from."""
        found = (self.slips[slip] for slip in _slips(word) if slip in self.slips)
        return reduce(or_, found, Tag(0)) if len(word) >= _SHORTEST_MISTYPED else Tag(0)


@cache
def lexicon(language: str, *, specials: bool = False) -> Lexicon:
    """The specials have everyday names, so they are known only when one can be used."""
    phrases: dict[Phrase, Token] = {}
    for written, new in _entries(VOCABULARIES[language], specials):
        for phrase in _expand(written):
            old = phrases.get(phrase, new)
            merged = replace(new, tags=old.tags | new.tags, value=new.value or old.value)
            phrases[phrase] = new if new.special else merged
    singles = {phrase[0]: token for phrase, token in phrases.items() if len(phrase) == 1}
    slips = {
        slip: token.tags & _OFTEN_MISTYPED
        for word, token in singles.items()
        if token.has(Tag.PLAY) or (token.has(_OFTEN_MISTYPED) and len(word) >= _SHORTEST_COURTESY)
        for slip in _slips(word)
    }
    return Lexicon(
        phrases=phrases,
        beginnings=frozenset(phrase[: n + 1] for phrase in phrases for n in range(len(phrase))),
        words=frozenset(word for phrase in phrases for word in phrase),
        slips=slips,
    )


def spelling(word: str) -> str:
    """The word as the vocabularies write it."""
    exact = word.lower()
    plain = fold(word).replace("'", "")
    for spelled in (exact, plain, _DRAWN_OUT.sub(r"\1", plain)):
        if any(spelled in lexicon(language).words for language in VOCABULARIES):
            return spelled
    return plain


def language_of(words: Sequence[str], default: str) -> str:
    """The language that knows most of these words."""
    votes = {language: 0.5 * (language == default) for language in VOCABULARIES}
    for language in VOCABULARIES:
        known = lexicon(language).words
        votes[language] += sum(word in known for word in words if word.isalpha())
    return max(votes, key=votes.__getitem__)


def _entries(vocabulary: Vocabulary, specials: bool) -> Iterator[tuple[str, Token]]:
    for tag, written in vocabulary.words.items():
        yield written, Token(tags=tag)
    valued = {
        Tag.NUMBER: vocabulary.numbers.items(),
        Tag.ORDINAL: enumerate(vocabulary.ordinals, start=1),
        Tag.MONTH: enumerate(vocabulary.months, start=1),
        Tag.WEEKDAY: enumerate(vocabulary.weekdays),
        Tag.DAY: enumerate(vocabulary.days),
        Tag.SPAN: vocabulary.spans.items(),
        Tag.HOUR: vocabulary.hours.items(),
    }
    for tag, pairs in valued.items():
        for value, written in pairs:
            yield written, Token(tags=tag, value=value)
    for command, written in vocabulary.commands.items():
        yield written, Token(tags=Tag.COMMAND, command=command)
    if specials:
        for name, written in vocabulary.specials.items():
            yield written, Token(tags=Tag.SPECIAL, special=name)


def _expand(written: str) -> Iterator[Phrase]:
    for phrase in written.split(","):
        choices = [word.replace("?", "/").split("/") for word in phrase.split()]
        for words in product(*choices):
            yield tuple(filter(None, words))


def _slips(word: str) -> set[str]:
    """Two words share one of these if a letter was added, dropped, swapped or mistaken.

    A vowel at the end is left alone: it changes who does it, as in "suelto" and "suelte".
    """
    places = range(len(word) - word.endswith(("a", "o")))
    return {word, *(word[:index] + word[index + 1 :] for index in places)}
