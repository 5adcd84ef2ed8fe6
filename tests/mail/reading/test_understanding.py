import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.reading import Command, Intent, Move, Number, Option, Reason, Unclear, understand

REQUESTS = {
    Number(42): [
        *("42", "42.", " *42* ", "#42", "４２", "4️⃣2️⃣", "\u200e42\u00a0", "el 42", "nº 42", "42 :)"),
        *("Hi, 42", "Hi Ana, 42", "Hola:\n\n42", "42 please 🙂", "I pick 42", "42, thanks, Ana"),
        *("Sorry for the delay. 42", "42! This will hurt.", "Hi, how are you?\n42", "42\n42"),
        "Hola María José,\n42",
        "Ana,\n42",
        *("Merry Christmas!\n42", "¡Feliz Navidad!\n\n42", "Evening all,\n42", "42 it is"),
        *("Hope you are well.\n\n42", "That was a close round.\n42", "Going with 42"),
        "42\nAna\nCalle de la Paz 12\nNo imprimas este correo",
    ],
    Move(card=42): [
        *("Play 42", "PLAY 42", "I'll play the 42, thanks!", "I’ll play 42", "card: 42"),
        *(
            "juego el 42",
            "¡Juego la carta 42!",
            "Hola Toma 6, juego el 42",
            "My card is 42",
            "Gracias,\njuego el 42",
        ),
        *("Hola, ¿qué tal estáis?\nJuego el 42", "I'll play the 42 this turn", "Saco el 42"),
        *("What a game!\nI play 42", "Buenos días. Voy a jugar el 42. Un saludo"),
    ],
    Move(card=3, row=2): [
        *("3 row 2", "3, fila 2", "3,row2", "3 (row 2)", "3\nrow 2", "3. Row 2"),
        *("play 3 and take row 2 if needed", "juego el 3 y me llevo la segunda fila"),
    ],
    Move(card=3, cheapest=True): ["3 cheapest", "3, la más barata"],
    Move(row=2): ["row 2", "Fila 2.", "I'll take the second row"],
    Move(cheapest=True): ["cheapest", "the cheapest row", "la más barata", "LA FILA MAS BARATA"],
    Option(3): ["option 3", "Opción 3", "elijo la opcion 3"],
    Move(special="none"): ["none", "ninguna", "pass", "Paso", "no special"],
    Move(special="fifth_row"): ["fifth_row", "Fifth row", "quinta fila"],
    Move(special="take_seven"): ["take_seven", "Take 7", "toma siete"],
    Move(special="stop", row=3): ["stop row 3", "stop 3", "bloquear la fila 3"],
    Move(special="replace", card=17): ["replace 17", "replace with 17", "cambiar por el 17"],
    Move(special="shift", card=12, row=4): ["shift 12 to row 4", "mover el 12 a la fila 4"],
    Move(special="insert", row=1): ["insert in row 1", "insertar fila 1"],
    Move(special="plus"): ["plus", "use plus"],
    Command.JOIN: [
        "join",
        "unirme",
        "¡Me apunto!",
        "Yes, I'm in",
        "Yes!\nJoin",
        "Sure, I'd love to join",
    ],
    Command.DECLINE: ["decline", "no me apunto"],
    Command.STATUS: ["status", "Estado?"],
    Command.RESUME: ["resume", "reanudar"],
    Command.RESIGN: ["resign", "Abandono la partida", "yes, I resign"],
    Command.YES: ["yes", "Sí", "si, confirmo", "Sí, estoy segura"],
    Command.NO: ["no", "No, gracias"],
    Command.HELP: ["help", "¿Ayuda?"],
}

UNCLEAR = {
    Reason.NOTHING_NEW: ["", "Hi,\n\nThanks!", "Sent from my iPhone 15", "Regards,\nAna"],
    Reason.TWO_CARDS: [
        *("42 or 43?", "42 no wait 17", "42,43", "4 2", "42\n\n17", "42\n17 is lower"),
        *("42\nAna\nPS: make it 17", "42\nSent from my iPhone\nplay 17", "42\nSorry\n17"),
        "42\nSorry\nthe 17 is what I want",
        *("42\nSorry\nnot that one, 17", "42\n\nBob\n\nSorry, 17", "42\n\nPili\nPerdón, 17"),
        *("42\n\nThanks,\nBob\n\nNo, sorry, 17", "42\n\nBesos\nNo, perdona, la 17"),
        "42\nFrom my side 17 is better",
    ],
    Reason.NEGATED: [
        *("not 42", "no juego el 42", "Don't play\n42", "42\nActually, wait", "42 👎"),
        *("I don't resign", "42. Just kidding", "I play 42\nif I must", "Hi not, 42"),
        *("42\nNo", "Si juego el 42", "42\nWhoops", "42\nSorry, the other one"),
        *("42\n\nSent from my iPhone\n\nNo, don't play it", "42\nAna\nDon't play that"),
    ],
    Reason.QUESTION: ["42?", "¿Juego el 42?", "resign?", "42\nIs that allowed?"],
    Reason.CONFLICTING: ["42\nresign", "row 1\nrow 2"],
    Reason.INCOMPLETE: ["stop", "shift 12", "replace"],
    Reason.NOT_UNDERSTOOD: [
        *("10:30", "12/25", "4.2", "-5", "42nd", "4²", "$42", "21. April", "3 May", "Take 6"),
        *(
            "42 best avoided",
            "42 is a bad card",
            "Ana\n42",
            "17 Main Street",
            "600123456",
            "Best regards,\n42",
            "Thanks,\n42",
        ),
        *(
            "My house number is\n42",
            "I moved to Apt.\n42",
            "1. I like this game.",
            "9" * 5000,
            "42\n" * 5000,
        ),
    ],
}

SIGNATURES = [
    "Ana",
    "ana",
    "Thanks,\nAna García\nCalle Mayor 17, 3º\n28013 Madrid\n+34 600 12 34 56",
    "Bob Stone\nHead of Sales, Region 4\n17 Main Street\nPortland, OR 97201",
    "Ana Martín | Product Manager | Web3 Inc",
    "Tel. 91 123 45 67",
    "Sent from my iPhone 15",
    "Enviado desde mi Galaxy S23",
    "This mail is confidential. If you are not the addressee, delete it within 24 hours.",
]


def cases(table):
    return [pytest.param(text, key, id=text[:30]) for key, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "intent"), cases(REQUESTS))
def test_reads_what_people_write(text, intent):
    assert understand(text) == intent


@pytest.mark.parametrize(("text", "reason"), cases(UNCLEAR))
def test_unclear_text_plays_nothing_and_says_why(text, reason):
    intent = understand(text)
    assert isinstance(intent, Unclear)
    assert intent.reason == reason


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_neither_hides_a_move_nor_makes_one(signature):
    assert understand(f"Hi,\n42\n{signature}") == Number(42)
    assert isinstance(understand(f"Hi,\n{signature}"), Unclear)


def test_an_unclear_reply_carries_what_the_answer_needs():
    assert understand("Hi,\n42 or\t43 row 2?") == Unclear(
        Reason.TWO_CARDS, (42, 43), "42 or 43 row 2?"
    )


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text())
def test_any_text_has_an_intent(text):
    assert isinstance(understand(text), Intent)
