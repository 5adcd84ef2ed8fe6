"""From the weighed mentions to the one move that they add up to, if there is one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.mail.reading import doubts
from games.mail.reading.clauses import Clause, is_plain
from games.mail.reading.evidence import Mention, Stance, weigh
from games.mail.reading.intents import (
    Context,
    Move,
    Option,
    Plan,
    Proposal,
    Reason,
    Request,
    Unclear,
)
from games.mail.reading.misgivings import has_misgiving
from games.mail.reading.vocabulary import Tag
from games.rules.cards import HIGHEST_CARD

_CANDIDATES = (Stance.SURE, Stance.LIKELY, Stance.FAINT)
_WHY_NOT = {
    Stance.TORN: Reason.TWO_CARDS,
    Stance.ASKED: Reason.QUESTION,
    Stance.REFUSED: Reason.NEGATED,
    Stance.SUPPOSED: Reason.UNDECIDED,
}
_NEEDS = {"stop": ("row",), "replace": ("card",), "shift": ("card", "row")}


@dataclass(frozen=True, slots=True)
class _Choice:
    """One mention, or the cards of a plan."""

    mentions: tuple[Mention, ...]
    stance: Stance
    corrects: bool = False

    @property
    def is_plan(self) -> bool:
        return len(self.mentions) > 1

    @property
    def named(self) -> tuple[int | str, ...]:
        return tuple(each.token.special or each.token.value for each in self.mentions)


def choose(clauses: Sequence[Clause], context: Context) -> Request | Proposal | Unclear | None:
    """None if nothing in the clauses bears on a move."""
    mentions = weigh(clauses)
    cards, rows, options, specials = (
        [mention for mention in mentions if mention.token.has(kind)]
        for kind in (Tag.PICK, Tag.ROW, Tag.OPTION, Tag.SPECIAL)
    )
    asked = {
        "choose_row": (rows, options, cards),
        "choose_special": (specials, options, rows, cards),
    }.get(context.phase, (cards, options, rows))
    for rank, kind in enumerate(asked):
        choice = _pick(kind, clauses, context)
        if isinstance(choice, Unclear):
            return choice
        # What was not asked for counts only if it is said outright, and beside no other card.
        if choice and (rank == 0 or kind is options or choice.stance is Stance.SURE):
            request = _request(choice, mentions, clauses, context)
            if isinstance(request, Unclear):
                return request
            outcome = _outcome(request, choice, clauses)
            is_played = kind is cards and outcome is request
            if is_played and has_misgiving(clauses, choice.mentions[0], cards):
                return Proposal(request)
            return outcome
        if unclear := _why_not(kind):
            return unclear
    return None


def _is_possible(mention: Mention, context: Context) -> bool:
    token = mention.token
    if token.has(Tag.CHEAPEST | Tag.SPECIAL):
        return True
    if token.has(Tag.ROW):
        return not context.rows or token.value in context.rows
    if token.has(Tag.OPTION):
        return not context.options or token.value <= context.options
    return token.value in context.cards if context.cards else 1 <= token.value <= HIGHEST_CARD


def _pick(
    mentions: Sequence[Mention], clauses: Sequence[Clause], context: Context
) -> _Choice | Unclear | None:
    choices = _choices(mentions, clauses, context)
    start = max((index for index, choice in enumerate(choices) if choice.corrects), default=0)
    if any(choice.is_plan for choice in choices[:start]) and not choices[start].is_plan:
        return _several(choices)  # nothing says which card of the plan is corrected
    ranked = [(_rank(choice, context), choice) for choice in choices[start:]]
    top = max((rank for rank, _ in ranked), default=0)
    if not top:
        return _several(choices) if start else None
    best = [choice for rank, choice in ranked if rank == top]
    if len({choice.named for choice in best}) > 1:
        return _several(best)
    choice = replace(best[-1], corrects=bool(start))
    if choice.stance is Stance.SURE and _has_rival(choice, choices[start:], mentions, context):
        return replace(choice, stance=Stance.LIKELY)
    return choice


def _rank(choice: _Choice, context: Context) -> int:
    """A card that is not in the hand has to be stated plainly, to be refused in plain words."""
    is_firm = choice.mentions[0].is_firm
    if _is_possible(choice.mentions[0], context):
        return {Stance.SURE: 6, Stance.LIKELY: 4 if is_firm else 3}.get(choice.stance, 1)
    if choice.stance is not Stance.SURE:
        return 0
    return 5 if is_firm or choice.corrects else 2


def _has_rival(
    choice: _Choice, choices: Sequence[_Choice], mentions: Sequence[Mention], context: Context
) -> bool:
    """A sure choice outweighs the doubts before it, but not those after it."""
    place = choice.mentions[-1].place
    for other in choices:
        is_later = other.mentions[0].place >= place and other.stance is Stance.LIKELY
        is_sure = other.stance is Stance.SURE and (
            other.mentions[0].place >= place - 1 or _is_possible(other.mentions[0], context)
        )
        if other.named != choice.named and (is_later or is_sure):
            return True
    return any(
        each.stance in (Stance.TORN, Stance.ASKED, Stance.SUPPOSED) and _is_possible(each, context)
        for each in mentions
        if each.place > place
    )


def _choices(
    mentions: Sequence[Mention], clauses: Sequence[Clause], context: Context
) -> list[_Choice]:
    """The candidates in the order of writing, without those that are refused further on."""
    choices: list[_Choice] = []
    for mention in mentions:
        if mention.stance is Stance.REFUSED:
            choices = [each for each in choices if each.named != (mention.token.value,)]
        if mention.stance not in _CANDIDATES:
            continue
        last = choices[-1] if choices else None
        between = clauses[last.mentions[-1].place : mention.place + 1] if last else []
        corrects = bool(last) and _corrects(between, clauses[mention.place + 1 :][:1], mention)
        if last and not corrects and _follows(last, mention, clauses):
            is_sure = last.stance is mention.stance is Stance.SURE
            stance = Stance.SURE if is_sure else Stance.LIKELY
            choices[-1] = _Choice((*last.mentions, mention), stance, last.corrects)
        elif mention.stance is Stance.SURE or corrects or _is_possible(mention, context):
            choices.append(_Choice((mention,), mention.stance, corrects))
    return choices


def _corrects(between: Sequence[Clause], after: Sequence[Clause], mention: Mention) -> bool:
    """Whether a word of correction stands between the last choice and this one."""
    own = between[-1]
    if not between[1:]:
        return False
    for clause in between[1:]:
        if clause.has(Tag.CORRECT) or doubts.retracts(clause):
            return mention.stance is not Stance.FAINT or clause.sentence == own.sentence
    if own.has(Tag.THEN) or not all(map(is_plain, own.tokens[:1])):
        return False
    # An apology corrects only if it is for nothing else.
    near = [*between[1:][-2:], *(each for each in after if each.sentence == own.sentence)]
    return any(
        clause.has(Tag.APOLOGY | Tag.CORRECT) and all(map(is_plain, clause.tokens))
        for clause in near
    )


def _follows(last: _Choice, mention: Mention, clauses: Sequence[Clause]) -> bool:
    """Whether the card comes next in a plan."""
    if not mention.token.has(Tag.PICK):
        return False
    first, previous = last.mentions[0].place, last.mentions[-1].place
    own = clauses[mention.place]
    said = [token for each in clauses[previous + 1 : mention.place] for token in each.tokens]
    said += own.tokens[: own.tokens.index(mention.token)]
    if mention.place > previous and any(token.has(Tag.THEN) for token in said):
        return True
    if own.sentence != clauses[previous].sentence:
        return False
    around = clauses[max(first - 1, 0) : mention.place + 2]
    goes_on = any(
        clause.sentence == own.sentence and clause.opens_with(Tag.THEN) and clause.has(Tag.PICK)
        for clause in clauses[mention.place + 1 :]
    )
    return last.is_plan or goes_on or any(clause.has(Tag.PLAN) for clause in around)


def _several(choices: Sequence[_Choice]) -> Unclear:
    mentions = [mention for choice in choices for mention in choice.mentions]
    if any(mention.token.has(Tag.ROW | Tag.SPECIAL) for mention in mentions):
        return Unclear(Reason.CONFLICTING)
    return Unclear(Reason.TWO_CARDS, _numbers(mentions))


def _numbers(mentions: Sequence[Mention]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(each.token.value for each in mentions if each.token.value))[:10]


def _why_not(mentions: Sequence[Mention]) -> Unclear | None:
    for stance, reason in _WHY_NOT.items():
        found = [mention for mention in mentions if mention.stance is stance]
        if found:
            is_rows = reason is Reason.TWO_CARDS and not _numbers(found)[1:]
            return Unclear(Reason.CONFLICTING if is_rows else reason, _numbers(found))
    return None


def _request(
    choice: _Choice, mentions: Sequence[Mention], clauses: Sequence[Clause], context: Context
) -> Request | Unclear:
    first = choice.mentions[0]
    token = first.token
    if token.special:
        return _special(first, mentions, clauses)
    if token.has(Tag.OPTION):
        # The mail lists each row under its own number.
        return Move(row=token.value) if context.phase == "choose_row" else Option(token.value)
    if token.has(Tag.ROW):
        return Move(row=token.value or None, cheapest=token.has(Tag.CHEAPEST))
    start = first.place if choice.corrects else 0
    stop = choice.mentions[1].place if choice.is_plan else len(clauses)
    rows = [each for each in mentions if each.token.has(Tag.ROW) and start <= each.place < stop]
    row = _pick(rows, clauses, context)
    move = Move(card=token.value)
    # Without a sure row the card is still right, and the row is asked for if it comes to that.
    if isinstance(row, _Choice) and row.stance is Stance.SURE:
        named = row.mentions[0].token
        move = replace(move, row=named.value or None, cheapest=named.has(Tag.CHEAPEST))
    cards = _numbers(choice.mentions)
    return Plan(cards, move.row, move.cheapest) if len(cards) > 1 else move


def _special(
    special: Mention, mentions: Sequence[Mention], clauses: Sequence[Clause]
) -> Move | Unclear:
    name = special.token.special or ""
    sentence = clauses[special.place].sentence
    targets = [
        each.token
        for each in mentions
        if clauses[each.place].sentence == sentence and each.place >= special.place
        if each.token.value and each.stance in _CANDIDATES
    ]
    rows = [token.value for token in targets if token.has(Tag.ROW)]
    cards = [token.value for token in targets if not token.has(Tag.ROW)]
    takes = ("row",) if name == "insert" else _NEEDS.get(name, ())
    if "row" in takes and not rows and len(cards) == len(takes):
        rows = [cards.pop()]  # "stop 3" can only mean a row
    if rows[1:] or cards[1:]:
        return Unclear(Reason.CONFLICTING)
    card = cards[0] if cards and "card" in takes else None
    move = Move(name, card, rows[0] if rows and "row" in takes else None)
    is_whole = all(getattr(move, field) for field in _NEEDS.get(name, ()))
    return move if is_whole else Unclear(Reason.INCOMPLETE)


def _outcome(
    request: Request, choice: _Choice, clauses: Sequence[Clause]
) -> Request | Proposal | Unclear:
    last = choice.mentions[-1]
    numbers = _numbers(choice.mentions)
    after = clauses[last.place + 1 :]
    for index, clause in enumerate(after):
        # In "42. The 17? No." the refusal is about the other card.
        if doubts.retracts(clause) and not any(each.has(Tag.NUMBER) for each in after[: index + 2]):
            return Unclear(Reason.NEGATED, numbers)
    is_for_later = clauses[choice.mentions[0].place].has(Tag.LATER)
    is_sure = choice.stance is Stance.SURE and not is_for_later
    if any(map(doubts.postpones, after)):
        return Proposal(request) if is_sure else Unclear(Reason.UNDECIDED, numbers)
    if not last.is_firm and any(map(doubts.postpones, clauses)):
        return Proposal(request)
    if is_sure and not doubts.wavers(clauses, last.place, is_correction=choice.corrects):
        return request
    return Proposal(request)
