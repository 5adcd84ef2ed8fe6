import pytest

from games.mail.reading import REPLY_MARKERS, WRAPPER_NAME, Move, Reason, parse, understand

MARKED = [
    "> 17",
    "On Mon, 3 Mar 2025 at 10:15, Take 6 <play@example.org> wrote:\n\n> 17\n>> play 18",
    "On Mon, 3 Mar 2025 at 10:15, Take\n6 <play@example.org>\nwrote:\n> 17",
    "El lun, 3 mar 2025 a las 10:15, Toma 6 (<play@example.org>)\nescribió:\n> 17",
    'Am 03.03.2025 10:15 schrieb "Take 6" <play@example.org\n>:\n\n> 17',
    "Take 6 <play@example.org> schrieb am Mo.,\n3.\nMärz 2025 um 10:15 Uhr:\n> 17",
    "> Your hand: 3, 8, 11, 12, 13, 14, 15, 16 and\n17\n> Good luck.",
    f"> {REPLY_MARKERS['en']}\n> 17",
]
UNMARKED = [
    "-----Original Message-----\n17",
    "De: Toma 6\nEnviado el: lunes, 3 de marzo\n\n17",
    "*From:* Take 6\n\n*Sent:* Monday\n\n17",
    "On 3 March 2025, Take 6 wrote:\n\n17",
    f"{REPLY_MARKERS['es']}\n\n17",
    "Reply above\nthis line\n\n17",
]
HTML = [
    "<blockquote><p>17</p></blockquote>",
    '<div class="gmail_quote">17</div>',
    f'<table id="x_{WRAPPER_NAME}"><tr><td>17</td></tr></table>',
    '<style>17</style><!-- 17 --><p style="display: none">17</p><s>17</s>',
]


def read(body, kind="plain"):
    raw = f"From: ana@example.org\nContent-Type: text/{kind}; charset=utf-8\n\n{body}"
    return understand(parse(raw.encode()).text)


@pytest.mark.parametrize("quote", MARKED + UNMARKED)
def test_only_the_text_above_a_quote_counts(quote):
    assert read(f"42\n{quote}") == Move(card=42)
    assert read(quote).reason == Reason.NOTHING_NEW


@pytest.mark.parametrize("quote", MARKED)
def test_a_move_may_stand_below_a_marked_quote(quote):
    assert read(f"Sent from my iPhone\n\n{quote}\n42") == Move(card=42)


@pytest.mark.parametrize("quote", HTML)
def test_html_is_read_above_and_below_its_quote(quote):
    assert read(f"<div><b>4</b>2&nbsp;</div>{quote}", "html") == Move(card=42)
    assert read(f"{quote}42", "html") == Move(card=42)
    assert read(quote, "html").reason == Reason.NOTHING_NEW


def test_outlook_html_quotes_everything_below_its_header():
    assert read('42<div id="divRplyFwdMsg">Take 6</div><p>17</p>', "html") == Move(card=42)


def test_table_cells_do_not_merge_into_one_number():
    assert read("<table><tr><td>4</td><td>2</td></tr></table>", "html").reason == Reason.TWO_CARDS


def test_cards_above_and_below_the_quote_are_two_cards():
    assert read("42\n\n> Your turn.\n\n17").numbers == (42, 17)


def test_a_flowed_sentence_is_read_whole():
    assert read("Bob played \n42\n", "plain; format=flowed").excerpt == "Bob played 42"
    assert read("4 \n2\n", "plain; format=flowed; delsp=yes") == Move(card=42)


def test_a_move_may_stand_between_quoted_lines():
    assert read("> Which card?\n42\n> Your hand: 17, 42") == Move(card=42)


def test_second_thoughts_above_a_quote_are_not_its_header():
    assert read("42\n\nEl 17 mejor, perdón:\n> Te toca.") == Move(card=17)
