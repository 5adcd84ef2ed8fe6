import pytest

from games.mail.reading import Context, Move, by_letter, understand

LETTERS = ["A", "B", "C", "E", "I", "AA"]
BOTH = [("A", "42"), ("B", "17")]
SHARED = [("A", "42"), ("B", "42")]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        *[(text, BOTH) for text in ("A 42\nb: 17", "A 42, B 17", "a 42 b 17", "A42 B17")],
        *[(text, BOTH) for text in ("a-42\nb-17", "42 for A, 17 for B", "A 42 and B 17")],
        *[(text, BOTH) for text in ("A. 42\nB. 17", "- A: 42\n- B: 17", "A\n42\nB\n17")],
        *[(text, BOTH) for text in ("A 42 y B 17", "(A) 42; (B) 17", "A = 42 / B = 17")],
        *[(text, SHARED) for text in ("A y B: 42", "A and B: 42", "A, B 42", "a & b 42")],
        *[(text, SHARED) for text in ("42 for A and B", "games A and B:\n42")],
        ("A and B: cheapest, C 3", [("A", "cheapest"), ("B", "cheapest"), ("C", "3")]),
        ("C) row 2", [("C", "row 2")]),
        ("Game A: 42", [("A", "42")]),
        ("partida B el 17", [("B", "el 17")]),
        ("en la A el 42 y en la B el 17", [("A", "el 42"), ("B", "el 17")]),
        ("aa 5\nI 9\ne 7", [("AA", "5"), ("I", "9"), ("E", "7")]),
        ("B 17\nF 12\nA hmm: no idea", [("B", "17"), ("F", "12")]),
        ("A: banana\nB 17", [("A", "banana"), ("B", "17")]),
        ("A shift 12 to row 3", [("A", "shift 12 to row 3")]),
        ("B mover el 12 a la fila 3", [("B", "mover el 12 a la fila 3")]),
        ("B 42 y luego 17", [("B", "42 y luego 17")]),
        ("A 42Sent from my Galaxy A 12", [("A", "42")]),
    ],
)
def test_each_letter_gets_its_text(text, pairs):
    assert by_letter(text, LETTERS)[0] == pairs


@pytest.mark.parametrize(
    "text",
    ["A las 5 vuelvo", "A lovely day", "I play 42", "y 17", "a 5 minute walk", "42", "I think so"],
)
def test_a_word_is_no_letter(text):
    assert by_letter(text, LETTERS) == ([], text)


@pytest.mark.parametrize("text", ["A 42\nB 3\nsorry, A 17", "A 42, B 3, sorry, A 17"])
def test_a_correction_reaches_its_game(text):
    games = dict(by_letter(text, LETTERS)[0])
    context = Context("choose_card", (3, 17, 42))
    assert understand(games["A"], context) == Move(card=17)
    assert understand(games["B"], context) == Move(card=3)


@pytest.mark.parametrize(
    "text", ["Don't play A 42", "A 42\nOnly if Ben has moved", "maybe A 42", "A 42\nnever mind"]
)
def test_a_doubt_is_not_parted_from_its_game(text):
    games = dict(by_letter(text, LETTERS)[0])
    assert understand(games.get("A", ""), Context("choose_card", (42,))) != Move(card=42)


def test_the_rest_keeps_greetings_and_settings():
    text = "Hi all\nA 42\naway until 10 January\nLove, Nana"
    assert by_letter(text, LETTERS) == ([("A", "42")], "Hi all\naway until 10 January\nLove, Nana")


@pytest.mark.parametrize("letter", ["A", "AA"])
def test_a_flood_of_letters_is_not_parted(letter):
    text = f"{letter}: 1, " * 500
    assert by_letter(text, LETTERS) == ([], text)
