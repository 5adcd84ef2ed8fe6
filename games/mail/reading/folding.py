"""One spelling for text, whatever the keyboard."""

import unicodedata

_MARKS = {"Mn", "Me", "Cf"}
_PUNCTUATION = str.maketrans("’‘´`“”«»–—。", "''''\"\"\"\"--.")


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks, with plain digits and single spaces."""
    if not text.isascii():
        text = text.translate({ord(character): _plain(character) for character in set(text)})
    return " ".join(text.casefold().split())


def tidy(text: str) -> str:
    """Plain digits and punctuation. Letters keep their case and their accents."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    return text.translate({ord(mark): _plain(mark) for mark in set(text) if not mark.isalpha()})


def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character.translate(_PUNCTUATION))
    # A superscript digit would merge into its neighbour (4² is not 42), and one ligature
    # stands for eighteen letters.
    if unicodedata.category(character) == "No" or len(parts) > 4:
        return "\ufffd"
    return "".join(part for part in parts if unicodedata.category(part) not in _MARKS)
