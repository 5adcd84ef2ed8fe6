from datetime import date, time

import pytest

from games.mail.reading import (
    Away,
    Command,
    Context,
    Digest,
    Move,
    Reason,
    Unclear,
    understand,
    understand_all,
)

FRIDAY = date(2026, 12, 25)
CONTEXT = Context("choose_card", (2, 3, 6, 10, 17, 18, 42), (1, 2, 3, 4), today=FRIDAY)


def january(day):
    return date(2027, 1, day)


REQUESTS = {
    Command.JOIN: [
        *("join", "¡Me apunto!", "Yes!\nJoin", "Oh lovely, count me in! Nana"),
        *("Sure, I'd love to join", "Can I join?", "Qué ilusión, contad conmigo"),
    ],
    Command.DECLINE: ["decline", "no me apunto", "No thanks, count me out"],
    Command.STATUS: ["status", "Estado?"],
    Command.HELP: ["help", "¿Ayuda?"],
    Command.RESIGN: ["resign", "Abandono la partida", "yes, I resign"],
    Command.UNSUBSCRIBE: ["unsubscribe me please", "darme de baja"],
    Command.SUBSCRIBE: ["subscribe", "darme de alta"],
    Command.RESUME: [
        *("resume", "back", "I'm back", "he vuelto", "ya estoy de vuelta", "cancel my vacation"),
        "Hi all, I'm back from holiday!",
    ],
    Command.REMATCH: ["rematch", "again!", "revancha", "otra", "Well played Ben. Rematch?"],
    Command.YES: [
        *(
            "yes",
            "Sí",
            "si",
            "si, confirmo",
            "Yes please!",
            "sí, ese",
            "correct",
            "Sí, estoy segura",
        ),
        *(
            "yep that's the one, thanks. Nana",
            "yes\n\nSent from my iPhone",
            "ok yes",
            "Yes, play it",
        ),
    ],
    Command.OK: ["ok", "vale", "👍", "OK thanks", "vale, gracias"],
    Command.NO: ["no", "No, gracias", "nope, sorry", "👎", "No, not that one", "No rematch"],
    Command.CLEAR_PLAN: ["cancel my plan", "borra el plan"],
    Command.ALWAYS_CHEAPEST: [
        *("always cheapest", "siempre la más barata"),
        "Please always take the cheapest row for me",
    ],
    Command.ASK_ROWS: ["ask me", "stop always cheapest", "pregúntame", "no siempre la más barata"],
    Command.RECEIPTS_OFF: ["no receipts", "sin recibos", "No more receipts please"],
    Command.RECEIPTS_ON: ["receipts on", "con recibos"],
    Command.DIGEST_OFF: ["no digest", "sin resumen"],
    Digest(time(18)): [
        *("digest 18:00", "one mail a day at 6pm", "resumen a las 18:00", "digest: 18"),
        *("resumen a las 6 de la tarde", "One mail a day please, at 6 p.m."),
    ],
    Digest(time(7, 30)): ["digest at 7.30am"],
    Away(january(10)): [
        *("vacation until 10 January", "vacaciones hasta el 10 de enero", "away until 2027-01-10"),
        *("I'm on holiday till Jan 10th", "away until Sunday, January 10, 2027", "away until 1/10"),
        *("vacaciones hasta el 10/1", "away until the 10th", "On holiday, back on 10 Jan"),
        *("away from 20 Dec to 10 Jan", "Estoy de vacaciones hasta el diez de enero"),
    ],
    Away(january(10), january(3)): [
        *("on holiday from 3 to 10 Jan", "de vacaciones del 3 al 10 de enero", "away 3-10 Jan"),
        *("away between January 3 and 10", "away from 2027-01-03 until 2027-01-10"),
        *(
            "away for a week from 3 January",
            "away 3 Jan - 10 Jan",
            "I'll be away from the 3rd to the 10th of January",
        ),
    ],
    Away(january(3), date(2026, 12, 28)): ["away from 28 to 3 January"],
    Away(date(2026, 12, 28)): ["away until Monday", "fuera hasta el lunes", "away for 3 days"],
    Away(january(8)): ["away for 2 weeks", "away for a fortnight", "de vacaciones dos semanas"],
    Away(date(2027, 4, 3)): ["vacaciones hasta el 3/4"],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, key) for key, texts in REQUESTS.items() for text in texts]
)
def test_reads_commands_and_settings(text, intent):
    assert understand_all(text, CONTEXT) == (intent,)


@pytest.mark.parametrize(
    "text",
    [
        *("we were away until Tuesday", "Ben is away until May", "Mum away until Monday"),
        *("Are you away until Monday?", "I'm not away until Monday", "Happy holidays!"),
        *("yes, but not yet", "yes if Ben has moved", "Yes?", "Yes, I'll send mine tomorrow"),
        *("yes. No wait", "I resign if I lose", "Ben wants to resign", "I resign. Just kidding"),
        *("Thanks again", "I can't help it", "My back hurts", "Ben always takes the cheapest"),
        *("I don't want to join", "right away", "I'm in hospital", "Ben will join"),
    ],
)
def test_chat_that_holds_a_commands_words_gives_none(text):
    (intent,) = understand_all(text, CONTEXT)
    assert isinstance(intent, Unclear)


@pytest.mark.parametrize(
    "text",
    ["vacation", "away until 3/4", "away until May", "away until 30 February", "away from Monday"],
)
def test_a_date_is_never_guessed(text):
    assert understand(text, CONTEXT).reason == Reason.NO_DATE


@pytest.mark.parametrize("text", ["digest", "digest at 6", "digest 25:00"])
def test_a_time_is_never_guessed(text):
    assert understand(text, CONTEXT).reason == Reason.NO_TIME


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("42, and always cheapest", Command.ALWAYS_CHEAPEST),
        ("42 always cheapest", Command.ALWAYS_CHEAPEST),
        ("42. I'm on vacation until 10 January", Away(january(10))),
        ("42\nAna\nPS vacation until 10 January", Away(january(10))),
        ("away until 10 January, 42", Away(january(10))),
        ("sin recibos, y juego el 42", Command.RECEIPTS_OFF),
        ("digest 18:00\n42", Digest(time(18))),
        ("Cancel my plan and play 42", Command.CLEAR_PLAN),
    ],
)
def test_a_setting_may_come_with_a_move(text, setting):
    assert understand_all(text, CONTEXT) == (setting, Move(card=42))


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("42, away until whenever", [Reason.NO_DATE]),
        ("digest at 6\n42", [Reason.NO_TIME]),
        ("vacation\ndigest\n42", [Reason.NO_DATE, Reason.NO_TIME]),
        ("42. Away we go", []),
    ],
)
def test_a_setting_that_failed_is_reported_before_the_move(text, reasons):
    *failed, move = understand_all(text, CONTEXT)
    assert [intent.reason for intent in failed] == reasons
    assert move == Move(card=42)
