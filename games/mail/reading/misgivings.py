"""The last look at a choice that seems sure: what else could the words around it mean?

The vocabularies know the game and little else, so a word that they do not know is itself evidence
that the number is about something else. The weaker the choice, the less of that it can bear. A
misgiving never drops a choice: it turns it into a question.
"""

from collections.abc import Sequence

from games.mail.reading.afterthoughts import may_take_back
from games.mail.reading.clauses import DENIAL, MENTION, SMALL_TALK, VERB, Clause, is_plain
from games.mail.reading.evidence import Mention, Stance
from games.mail.reading.intents import Command
from games.mail.reading.surroundings import is_endorsed
from games.mail.reading.tokens import has
from games.mail.reading.vicinity import GAME_TALK, Vicinity, is_off_topic, is_strange
from games.mail.reading.vocabulary import Tag

_ABOUT_THE_MOVE = SMALL_TALK | Tag.PLAN | VERB | Tag.JARGON | Tag.GAME | Tag.PLEASE | Tag.CORRECT
_LONGEST_HEADING = 3
_LONGEST_FRAME = 5  # more words before the number are a dictated run of sentences


def has_misgiving(clauses: Sequence[Clause], mention: Mention, others: Sequence[Mention]) -> bool:
    own = clauses[mention.place]
    index = own.tokens.index(mention.token)
    at = Vicinity(
        own,
        own.tokens[:index],
        own.tokens[index + 1 :],
        clauses[: mention.place],
        clauses[mention.place + 1 :],
    )
    if may_take_back(at):
        return True
    if is_endorsed(clauses, mention.place):
        return False
    if any(check(at) for check in _CHECKS):
        return True
    return at.is_bare and _is_one_of_a_list(clauses, mention, others)


def _is_one_of_a_list(
    clauses: Sequence[Clause], mention: Mention, others: Sequence[Mention]
) -> bool:
    """As in "Ben 12, me 42" and "I hold a 3, a 42"."""
    own = clauses[mention.place]
    if own.opens_with(Tag.SO | Tag.BUT | Tag.CORRECT | Tag.THEN) or own.has(Tag.CARD):
        return False
    for other in others:
        clause = clauses[other.place]
        if abs(other.place - mention.place) != 1 or other.token.value == mention.token.value:
            continue
        if other.stance is Stance.SURE or clause.has(Tag.NEGATION):
            continue
        is_entry = len(clause.tokens) == 2 and not clause.tokens[0].has(Tag.ARTICLE | VERB)
        is_joined = clause.sentence == own.sentence and (
            clause.opens_with(Tag.AND)
            or (other.place < mention.place and clause.tokens[-1] is other.token)
        )
        if is_joined or (is_entry and clause.tokens[-1] is other.token):
            return True
    return False


def _is_described(at: Vicinity) -> bool:
    """As in "88 and still driving", where what follows says how someone or something is."""
    if not (at.is_bare and at.tail and at.tail[0].opens_with(Tag.AND)):
        return False
    if has(at.left, Tag.ARTICLE | Tag.CARD) or at.tail[0].has(Tag.SELF | SMALL_TALK):
        return False
    added = at.tail[0].tokens[1:]
    is_occasion = any(each.has(Tag.OCCASION) for each in at.before[-3:])
    return is_occasion or has(added[:1], Tag.STATE) or (is_strange(added[:1]) and not added[2:])


def _is_explained(at: Vicinity) -> bool:
    """As in "42, that's my score"."""
    if not (at.is_bare and at.after):
        return False
    said = at.after[0]
    points_back = said.opens_with(Tag.IT) or has(said.tokens[1:2], Tag.BE)
    counts = said.has(Tag.UNIT | Tag.LABEL | Tag.OCCASION) and not said.has(Tag.FIGURE | MENTION)
    return points_back and counts and not said.has(VERB | Tag.ASIDE | Tag.FITS)


def _stands_under_a_heading(at: Vicinity) -> bool:
    """As in "Raffle: 42" and "Ada's advice: play the 42". A whole remark is no heading."""
    if not at.before or at.before[-1].end != ":" or at.own.has(Tag.PLEASE | Tag.SELF):
        return False
    heading = at.before[-1]
    if heading.has(Tag.OPTION | Tag.SUPPOSE):
        return True
    if heading.has(_ABOUT_THE_MOVE | DENIAL | Tag.NUMBER) or all(map(is_plain, heading.tokens)):
        return False
    is_short = len(heading.tokens) <= _LONGEST_HEADING and not at.lead[1:]
    is_caption = is_short and (at.is_bare or at.is_outright) and not heading.has(Tag.SELF)
    return is_caption or heading.opens_with(Tag.QUESTION)


def _answers_something_else(at: Vicinity) -> bool:
    """As in "When do you land? The 21" and "Dinner is on Saturday, the 21"."""
    if not at.before or at.own.has(Tag.PLEASE | Tag.CARD) or at.own.opens_with(Tag.SO | Tag.BUT):
        return False
    above = at.before[-1]
    is_answer = at.own.has(Tag.ANSWER)
    if above.has(Tag.GREETING | Tag.PLAY | Tag.JARGON | Tag.ROW) or not (at.is_bare or is_answer):
        return False
    if above.is_question:
        return above.has(Tag.QUESTION | Tag.LABEL)
    if is_answer:
        return any(is_strange(each.tokens) for each in at.lead)
    is_dated = bool(at.lead) and above.tokens[-1].has(Tag.WEEKDAY | Tag.MONTH)
    return is_dated and above.has(Tag.BE) and has(at.left, Tag.ARTICLE)


def _is_sarcastic(at: Vicinity) -> bool:
    """As in "Oh no, the 42!" and "Thanks Ben, the 42, just what I needed"."""
    if not (at.is_bare and at.lead) or any(each.has(MENTION) for each in at.before):
        return False
    said = at.lead[-1].tokens
    if len(said) == 2 and said[0].has(Tag.FILLER) and said[1].command is Command.NO:
        return True
    return has(said, Tag.THANKS) and any(map(is_off_topic, at.tail[:1]))


def _is_embedded(at: Vicinity) -> bool:
    """As in "I hope 42 is the play", and "Worst case I play the 42" with its unknown words."""
    if has(at.left, Tag.SUPPOSE):
        return True
    if not has(at.left, VERB) or at.own.has(Tag.PLEASE) or len(at.left) > _LONGEST_FRAME:
        return False
    start = next(index for index, token in enumerate(at.left) if token.has(VERB | Tag.SELF))
    return is_strange(at.left[:start][-2:])


def _has_another_object(at: Vicinity) -> bool:
    """As in "I'll have the 42 with rice": an everyday verb, and everyday things after it."""
    verbs = [token for token in at.left if token.has(VERB)]
    if not verbs or not verbs[-1].has(Tag.CHOOSE):
        return False
    if at.own.has(Tag.PLEASE) or has(at.right, GAME_TALK | Tag.SELF):
        return False
    names_a_thing = is_strange(at.right) or has(at.right, Tag.LABEL | Tag.TRAVEL)
    is_attached = has(at.right[:1], Tag.LINK | Tag.ARTICLE) or (
        has(at.right[:1], Tag.LABEL) and not at.right[2:]
    )
    return names_a_thing and is_attached


def _is_a_subject(at: Vicinity) -> bool:
    """As in "Playing the 42 is madness"."""
    is_impersonal = has(at.left, VERB) and not has(at.left, Tag.SELF | Tag.PLEASE)
    said = [token for token in at.right if not token.has(Tag.FILLER)]
    return (
        is_impersonal
        and has(said[:1], Tag.BE | Tag.LABEL | Tag.WAS)
        and not has(said, VERB | Tag.IT)
    )


def _is_advice(at: Vicinity) -> bool:
    """As in "Ben, play the 42!" and "Play the 42 and you lose"."""
    if not has(at.left, Tag.PLAY) or at.own.has(Tag.PLEASE):
        return False
    if at.own.has(Tag.SELF):
        return False
    if any(
        len(each.tokens) == 1 and is_strange(each.tokens) and each.tokens[0].text.istitle()
        for each in at.lead[-1:]
    ):
        return True
    return any(
        each.opens_with(Tag.AND) and has(each.tokens[1:2], Tag.BE | Tag.WORD | Tag.OTHERS)
        for each in at.tail[:1]
    )


def _is_for_something_else(at: Vicinity) -> bool:
    """As in "I pick 17 for the raffle": a place or a purpose that the game does not have."""
    if at.is_bare or at.own.has(Tag.ROW | Tag.JARGON):
        return False
    return any(
        len(side) >= 3
        and side[0].has(Tag.LINK | Tag.FROM)
        and side[1].has(Tag.ARTICLE)
        and not side[2].tags
        for side in (at.left, at.right)
    )


def _is_guessed_at(at: Vicinity) -> bool:
    """As in "Guess which bus I'm on. The 42"."""
    if not (at.is_bare and at.before):
        return False
    above = at.before[-1]
    is_riddle = above.opens_with(Tag.OCCASION) and above.has(Tag.QUESTION)
    names = (
        above.has(Tag.CARD) and is_strange(above.tokens) and (above.end == ":" or at.own.end == "!")
    )
    return is_riddle or (names and not above.has(VERB | Tag.JARGON))


def _is_a_belonging(at: Vicinity) -> bool:
    """As in "My locker, 42": a thing that we do not know, and nothing said of it but the number."""
    if not at.is_bare or len(at.lead) != 1 or at.tail:
        return False
    said = at.lead[0].tokens
    return len(said) == 2 and said[0].has(Tag.ARTICLE) and is_strange(said[1:])


_CHECKS = (
    _is_a_belonging,
    _is_for_something_else,
    _is_guessed_at,
    _is_described,
    _is_explained,
    _stands_under_a_heading,
    _answers_something_else,
    _is_sarcastic,
    _is_embedded,
    _has_another_object,
    _is_a_subject,
    _is_advice,
)
