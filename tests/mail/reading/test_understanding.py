from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.reading import (
    Context,
    Intent,
    Move,
    Option,
    Plan,
    Proposal,
    Reason,
    Unclear,
    by_letter,
    understand,
    understand_all,
)
from games.mail.reading.vocabulary import VOCABULARIES

CARD = Context("choose_card", (1, 3, 6, 11, 17, 42, 88, 104), (1, 2, 3, 4), face_up=(12, 55))
ROW = Context("choose_row", rows=(1, 2, 3, 4), face_up=(3, 12, 55))
SPECIAL = Context("choose_special", (17, 42), (1, 2, 3, 4), options=5, face_up=(12, 55))

CARDS = {
    Move(card=42): [
        *("42", "42.", " *42* ", "#42", "４２", "4️⃣2️⃣", "\u200e42\u00a0", "el 42", "nº 42", "42 :)"),
        *("Hi Ana, 42", "Hola María José,\n42", "42 please 🙂", "42, thanks, Ana", "42\n42"),
        *(
            "Merry Christmas!\n42",
            "That was a close round.\n42",
            "42 it is",
            "yes, 42",
            "Sí, el 42",
        ),
        *("forty-two", "fourty two please", "forty to", "cuarenta y dos", "plya 42", "42pls"),
        *("Could you play the 42?", "¿Me pones el 42?", "I'll sneak past with the 42"),
        *("Not 17, I meant 42", "17, no, 42", "17 no wait 42", "42 not 17", "No, the 42"),
        *(
            "change 17 to 42",
            "El 17 no, el 42",
            "el 42, no el 17",
            "17\nSorry, 42",
            "17. 42 instead",
        ),
        *("I'll keep the 17 and play the 42", "42 now, 17 next turn", "17 next turn, 42 now"),
        *("42. See you at 6", "Ben is 11 years old today. I play 42", "42. Back on 17 May"),
        *("The 42 is awful. Playing it anyway.", "42, once again", "The 17? Never. I play 42"),
        *("42. Is Ben coming on Sunday?", "42, no regrets", "I have 17 points, so 42"),
        *("17\n*42", "My move: 42", "Abeg play 42 for me", "Aviéntame el 42", "bro 42"),
        *("42 and if I lose I blame Ben", "No es el 17, es el 42", "42 (not 17, I'm saving that)"),
        *("Row 2 ends in 41, so my 42 fits", "Kindly treat 42 as my card"),
        *("Fuera el 42", "Mi carta para esta ronda es la 42"),
        "stuck in very slow traffic here play forty two I'll ring you when I'm home",
    ],
    Move(card=11): ["once", "el once"],
    Move(card=1): ["one", "play the one", "el uno"],
    Move(card=104): ["a hundred and four", "ciento cuatro"],
    Move(card=43): ["43", "play the 43", "42, no wait, 43"],
    Move(card=3, row=2): [
        *("3 row 2", "3, fila 2", "3,row2", "3 (row 2)", "3\nrow 2", "Card 3, row 2"),
        *("play 3 and take row 2 if needed", "juego el 3 y me llevo la segunda fila"),
    ],
    Move(card=3, cheapest=True): ["3 cheapest", "3, la más barata", "3, cheapest row if needed"],
    Move(row=2): ["row 2"],
    Plan((42, 17, 88)): [
        *("42 then 17 then 88", "primero el 42, luego el 17 y después el 88", "plan 42 17 88"),
        *(
            "42, then 17, then 88 please",
            "42 -> 17 -> 88",
            "Plan: 42, 17, 88",
            "42, 17 and then 88",
        ),
        *("42 then 17 and 88", "First 42. Then 17. Finally 88.", "3, no, 42 then 17 then 88"),
    ],
    Plan((42, 17), cheapest=True): ["42 cheapest then 17"],
    Plan((42, 17), row=2): ["42 row 2, then 17"],
    Proposal(Move(card=42)): [
        *("42\nugh no 17", "Mi hija dice que el 42", "Apúntame el 42 para la cena"),
        *("Espera a que Ana suelte el 42", "Nobody knows 42 is my card"),
        *("42?", "maybe 42", "42 best avoided", "The 42 glistens", "Ben says play 42", "4 2"),
        *("42 if Ben has moved", "If Ben has moved, play 42", "42\nWhoops", "42\n17 is lower"),
        *("42!!! Happy birthday", "Guess my score? 42", "I'll take the 42 into town", "I'm 42"),
        *(
            "42. I'll confirm tonight",
            "Ben will play the 42",
            "I play 42 tunes",
            "luego juego el 42",
        ),
        *(
            "No sé si el 42",
            "42\nactually don't",
            "I have 42",
            "Best regards,\n42",
            "42, not sure though",
            "Ana juega el 42",
        ),
    ],
    Proposal(Move(card=6)): ["Take 6", "toma 6"],
}
ROWS = {
    Move(row=2): [
        *("2", "Fila 2.", "I'll take the second row, thanks", "la segunda", "option 2", "two"),
        *("the second one please", "row 1, no, row 2", "Ouch. 2 then", "not row 1, row 2"),
    ],
    Move(row=4): ["the bottom row", "la última"],
    Move(cheapest=True): ["cheapest", "la más barata", "Whichever is cheapest, thanks"],
    Proposal(Move(row=2)): ["row 2?", "maybe the second"],
}
SPECIALS = {
    Option(3): ["3", "option 3", "elijo la opcion 3", "the third one"],
    Move(special="none"): ["none", "ninguna", "I'll pass, thanks", "Paso", "Use no special"],
    Move(special="fifth_row"): ["fifth_row", "Fifth row", "quinta fila"],
    Move(special="take_seven"): ["take_seven", "Take 7", "toma siete"],
    Move(special="stop", row=3): ["stop row 3", "stop 3", "bloquear la fila 3", "Alto: fila 3"],
    Move(special="replace", card=17): ["replace with 17", "cambiar por el 17", "Replace: card 17"],
    Move(special="shift", card=12, row=4): [
        *("shift 12 to row 4", "mover el 12 a la fila 4", "Shift: card 12, row 4"),
        *("Mover: carta 12, fila 4", "Hi! Move the 12 into the fourth row please"),
    ],
    Move(special="insert", row=1): ["insert in row 1", "insertar fila 1"],
    Move(special="plus"): ["plus", "use plus", "Más"],
}
UNCLEAR = {
    Reason.NOTHING_NEW: ["", "Hi,\n\nThanks!", "Sent from my iPhone 17", "Regards,\nAna"],
    Reason.TWO_CARDS: [
        *("42 or 17", "42 or 43?", "42, 17", "42 17", "42\n\n17", "42 y 17", "42 no 17"),
        *("42, or maybe 17", "42 then 17, no, 88"),
    ],
    Reason.NEGATED: [
        *("not 42", "no juego el 42", "Don't play\n42", "42\nActually, wait", "42 👎", "42\nNo"),
        *("42. Just kidding", "42\nSorry, the other one", "42\nAna\nDon't play that", "el 42 no"),
        *("anything but the 42", "42, or maybe not", "I don't resign", "Don't change 17 to 42"),
    ],
    Reason.QUESTION: ["How many heads has the 42?", "who played the 42", "resign?"],
    Reason.UNDECIDED: ["Si juego el 42", "If I play 42 I lose", "I'll send mine later"],
    Reason.CONFLICTING: ["42\nresign", "row 1\nrow 2"],
    Reason.NOT_UNDERSTOOD: [
        *("10:42", "11/17", "4.2", "42nd", "4²", "$42", "3 May", "17 euros", "600 123 42 17"),
        *("Ben played 17 and 42", "I played 42", "Grandad turns 88", "a las 11", "page 42"),
        *(
            "My daughter (11) waves",
            "My house number is\n42",
            "The 55 glistens",
            "9" * 5000,
            "42\n" * 5000,
            "42 " * 3000,
        ),
    ],
}


def cases(table, *extra):
    return [
        pytest.param(text, key, *extra, id=text[:30])
        for key, texts in table.items()
        for text in texts
    ]


@pytest.mark.parametrize(
    ("text", "intent", "context"),
    [*cases(CARDS, CARD), *cases(ROWS, ROW), *cases(SPECIALS, SPECIAL)],
)
def test_reads_what_people_write(text, intent, context):
    assert understand(text, context) == intent


@pytest.mark.parametrize(("text", "reason"), cases(UNCLEAR))
def test_unclear_text_plays_nothing_and_says_why(text, reason):
    intent = understand(text, CARD)
    assert isinstance(intent, Unclear)
    assert intent.reason == reason


@pytest.mark.parametrize(
    "text",
    [
        *("42 today!", "¡Hoy 42!", "42 at last!", "Cojo el 42 y voy", "I'll take the 42 and walk"),
        *("Taking the 42, see you soon", "I'll struggle with the 42", "Me equivoco con el 42"),
    ],
)
def test_an_age_a_bus_or_an_unknown_verb_is_asked_about(text):
    assert understand(text, CARD) == Proposal(Move(card=42))


SIGNATURES = [
    "Ana Holt (she/her)\nAccount executive\n17 Kingsway\nTake 3 minutes to see our jobs",
    "Ana Holt\nHead of Year 11\nNo. 17, Station Approach\nT: 0113 496 00 88",
    "Ana Holt\nThe Old Mill, 17, High Street\n\nThis mail may be privileged.\n"
    "Do not forward it. If it is not for\nyou, please send it back and\ndelete it.",
    "Un saludo,\nAna Pérez\nJefa de Ventas, Zona 3\nC/ Mayor, 17, 2º B\nTel. 91 421 11 88\n\n"
    "AVISO LEGAL: mensaje confidencial.\nSi no es para usted, le rogamos que lo destruya.",
]


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_work_signature_changes_nothing_but_an_afterthought_below_it_does(signature):
    assert understand(f"42\n\n{signature}", CARD) == Move(card=42)
    assert understand(f"42\n\n{signature}\nOnly if Ben has moved", CARD) != Move(card=42)


@pytest.mark.parametrize("text", ["stop", "shift 12", "replace"])
def test_a_special_needs_its_targets(text):
    assert understand(text, SPECIAL).reason == Reason.INCOMPLETE


def test_a_special_is_an_everyday_word_in_other_phases():
    assert understand("take 7", Context("draft", (7, 8))) == Move(card=7)
    assert understand("cambio al 17", replace(CARD, phase="")) == Move(card=17)


def test_a_moment_is_no_row():
    assert understand("Wait a second", ROW).reason == Reason.UNDECIDED


def test_the_players_own_card_is_no_row():
    assert understand("3 row 2", ROW) == Move(row=2)


def test_the_language_of_the_line_settles_a_shared_word():
    assert understand("just this once", replace(CARD, language="es")).numbers == ()
    assert understand("juego el once", CARD) == Move(card=11)


def test_an_unclear_reply_carries_what_the_answer_needs():
    expected = Unclear(Reason.TWO_CARDS, (42, 17), "42 or 17 row 2?")
    assert understand("Hi,\n42 or\t17 row 2?", CARD) == expected


def test_every_language_fills_the_same_tables():
    shapes = {
        (frozenset(each.words), frozenset(each.commands), frozenset(each.specials))
        for each in VOCABULARIES.values()
    }
    assert len(shapes) == 1


WORDS = """42 17 3 0 one forty to row fila cheapest no not si sí or and then play el the away until
    from 3/4 31-2 2027-02-30 May digest 25:61 pm shift stop change plan sorry Ana A B: game for --
    yes last option 2nd Take 6 weeks tomorrow , . ? ¿ ! 👍"""


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.text() | st.lists(st.sampled_from([*WORDS.split(), "\n"]), max_size=12).map(" ".join),
    st.sampled_from([CARD, ROW, SPECIAL, Context(today=date(2026, 12, 25))]),
)
def test_any_text_has_an_intent(text, context):
    intents = understand_all(text, context)
    assert intents
    assert all(isinstance(intent, Intent) for intent in intents)
    assert all(letter.isupper() for letter, _ in by_letter(text, "AB")[0])
