"""One spelling for text, whatever the keyboard."""

import unicodedata

_MARKS = {"Mn", "Me", "Cf"}
_PUNCTUATION = str.maketrans("’‘´`“”«»–—。", "''''\"\"\"\"--.")


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks, with plain digits and single spaces."""
    if not text.isascii():
        # A superscript or a circled digit would otherwise merge into its neighbour: 4² is not 42.
        apart = "".join("\ufffd" if unicodedata.category(c) == "No" else c for c in text)
        letters = unicodedata.normalize("NFKD", apart.translate(_PUNCTUATION))
        text = "".join(c for c in letters if unicodedata.category(c) not in _MARKS)
    return " ".join(text.casefold().split())
