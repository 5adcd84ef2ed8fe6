"""Finding English in a text that should be Spanish.

English is a word that the source's texts use and no translation does, a whole text of the source,
or one of the API's codes. So it is found even in a sentence that was never marked for translation.
"""

import gettext
import re
from functools import cache
from html.parser import HTMLParser

from games.rules.options import CHOICES, PRESETS
from games.rules.specials import SPECIALS
from tests.services.site import ROOT

# Names of the product, and words of both languages that no translation happens to use.
NOT_ENGLISH = re.compile(
    r"Take 6|take6 verify|6 nimmt!|\bEnglish\b|https?://\S+|\S+@\S+"
    r"|Tell City|Broken Hill|Lower Prince|New Salem"  # places in the list of zones
)
ALSO_SPANISH = set()
# English that reaches pages from outside the catalogue.
FROM_ELSEWHERE = {"username", "europe", "america", "monday", "friday", "january", "december"}
PLACEHOLDER = re.compile(r"%\(\w+\)\w+|%\w|\{\w*\}|<[^>]+>|`[^`]+`")
SPOKEN_ATTRIBUTES = ("aria-label", "title", "alt", "placeholder", "data-copied")


def english_in(text):
    text = " ".join(NOT_ENGLISH.sub("|", text).split())
    words, phrases = _english()
    found = _words(text) & words | set(re.findall(r"\b[a-z]+(?:_[a-z]+|=[a-z]+)+\b", text))
    return found | {phrase for phrase in phrases if phrase in text}


def text_of(html):
    """What is shown or read aloud."""
    return " ".join(_Reader(html).pieces)


def _words(text):
    # A word that touches a digit is part of an id.
    return {word for word in re.findall(r"\w+", text.lower()) if word.isalpha() and len(word) > 1}


@cache
def _english():
    with (ROOT / "take6_project/locale/es/LC_MESSAGES/django.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)._catalog
    del catalogue[""]
    sources = [(key if isinstance(key, str) else key[0]).rpartition("\x04")[2] for key in catalogue]
    spanish = PLACEHOLDER.sub(" ", NOT_ENGLISH.sub(" ", " ".join(catalogue.values())))
    codes = [*PRESETS, *SPECIALS, *CHOICES, *(code for each in CHOICES.values() for code in each)]
    words = _words(PLACEHOLDER.sub(" ", " ".join(sources))) - _words(spanish)
    # The API's errors quote its names in Spanish too, which does not make them Spanish.
    words |= _words(" ".join(codes)) | FROM_ELSEWHERE
    # A date's format, such as "j F", would be found where a random id meets a word.
    worded = [text for text in sources if " " in text and re.search(r"[a-z]{2}", text)]
    phrases = {text for text in worded if text not in spanish}
    return words - ALSO_SPANISH, phrases


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(re.sub(r"(?s)<(style|script)\b.*?</\1>", "", html))

    def handle_data(self, data):
        self.pieces.append(data)

    def handle_starttag(self, tag, attributes):
        self.pieces += [value for name, value in attributes if name in SPOKEN_ATTRIBUTES and value]
