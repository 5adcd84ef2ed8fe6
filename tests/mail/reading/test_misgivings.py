import pytest

from games.mail.reading import Context, Move, Plan, Proposal, by_letter, understand

CARD = Context("choose_card", (5, 14, 23, 67, 90), (1, 2, 3, 4))

DOUBTFUL = {
    "a list": ["Tom 14, me 67, Eva 31", "Eva 31\nYo 67\nTomás 40", "I'm holding a 5, a 67"],
    "a description": ["90 and still swimming", "67 y bajando", "Congrats Vi! 90 and fit as a flea"],
    "an explanation": ["67. That's how many points I have", "67, esos son mis bueyes"],
    "a heading": ["Locker: 67", "Taquilla: el 67", "Eva's hint: play the 67"],
    "an answer": ["¿Cuándo llegáis? El 23", "Riddle of the day, the answer is 67"],
    "a riddle": ["Guess which tram broke down. The 23"],
    "a date": ["El bautizo es el domingo, el 23"],
    "a groan": ["Oh no, the 67", "Thanks Tom, the 67, charming"],
    "a frame": ["Hoping 67 is the move", "Imaginé que tiro el 67", "Digamos que tiro el 67"],
    "an errand": ["Mándame el 23 la receta", "I'll have the 67 with noodles"],
    "a purpose": ["I choose 14 for the tombola", "Para la quiniela escojo el 14"],
    "a subject": ["Picking the 67 is madness", "Echar el 67 es una locura"],
    "advice": ["Tom, play the 67", "Play the 67 and you regret it"],
    "a lot": ["Nos toca el 67"],
    "a fallback": ["Modelo 60, y si no, el 67"],
    "a proviso": ["Play the 67 once Eva is done", "Tiro el 67 en cuanto pueda"],
    "another game": ["67\nOh, that was meant for Eva", "Tiro el 67 en la otra mesa"],
    "a second look": ["Play 67. I miscounted", "El 67. Me precipité", "67. Erase that"],
    "a turn": ["Tiro el 67. Pensándolo mejor es arriesgado"],
    "a regret": ["67\nSorry, clumsy thumbs"],
    "an objection": ["Play 67. But ring me beforehand", "67. No no that's all muddled"],
    "a question": ["I play 67, which row does it land on?"],
    "hearsay": ["Pick the 67, she says", "Echa el 67, dijeron"],
    "a delay": ["67, but I want a coffee first"],
    "a belonging": ["My locker, 67", "Mi taquilla, la 67"],
}
SURE = [
    *(
        "My move: 67",
        "Rushing out to fetch the children: 67",
        "67 y a esperar",
        "Me toca jugar el 67",
    ),
    *("67 and good luck to you all", "Sorry, long week. 67", "Tom, play the 67 for me please"),
    *("Bit rushed, 67", "I'll play the 67. The garden is flooded again.", "How are you? 67"),
]


@pytest.mark.parametrize("text", [text for texts in DOUBTFUL.values() for text in texts])
def test_a_number_that_may_mean_something_else_is_not_played(text: str) -> None:
    assert not isinstance(understand(text, CARD), Move | Plan)


@pytest.mark.parametrize("text", SURE)
def test_small_talk_raises_no_misgiving(text: str) -> None:
    assert understand(text, CARD) == Move(card=67)


def test_a_misgiving_still_offers_the_card() -> None:
    assert understand("Locker: 67", CARD) == Proposal(Move(card=67))


@pytest.mark.parametrize("text", ["A/B: 67", "a/b 67", "A / B: 67", "67 for A/B"])
def test_a_slash_lists_games(text: str) -> None:
    assert by_letter(text, ["A", "B", "C"]) == ([("A", "67"), ("B", "67")], "")


@pytest.mark.parametrize("text", ["n/a", "The a/c is broken", "https://example.org/a/b"])
def test_other_slashes_list_nothing(text: str) -> None:
    assert by_letter(text, ["A", "B", "C"]) == ([], text)
