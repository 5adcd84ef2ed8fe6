"""Recognises the first line of a signature that has no delimiter."""

import re

from games.mail.reading import vocabulary as v
from games.mail.reading.folding import fold

_DEVICE = re.compile(
    r"\W*(sent (from|via|with|by|using)|get \W?outlook|obtener outlook|descarga outlook"
    r"|enviad[oa] (desde|con|de|do)|envoye (de|depuis)|inviato da|verzonden (met|vanaf)"
    r"|from my (iphone|ipad|phone|android)|(diese nachricht wurde )?von meinem)\b"
)
_DISCLAIMER = re.compile(
    r"confiden[tc]ial|intended recipient|disclaimer|aviso legal|proteccion de datos"
    r"|before printing|antes de imprimir|virus-free|libre de virus"
)
_CONTACT = re.compile(
    r"\w@\w|https?://|www\.|\d{3}[ .-]?\d{2}|(\d\d[ .-]){4}\d"
    r"|^(tel|telf|tfno|telefono|phone|mobile|movil|cell|fax|ext|suite|apt|piso)\b"
    r"|^(calle|c/|avda|avenida|plaza|paseo)\W| \| "
    r"|^\d+\w?,? (\w+ ){1,3}(street|st|road|rd|avenue|ave|lane|drive)\b"
)
_CLOSING = re.compile(rf"(?:(?:{v.FAREWELL})\b\W*|(?:{v.THANKS}), )(?:[^\W\d]+\W*)?")
_NAME_PARTICLES = {"de", "del", "la", "los", "y", "van", "von", "der", "da"}
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*")


def is_boilerplate(line: str) -> bool:
    """A line that a device or an employer added, whatever words it holds."""
    folded = fold(line)
    return bool(_DEVICE.match(folded) or _DISCLAIMER.search(folded))


def is_closing(line: str) -> bool:
    return bool(_CLOSING.fullmatch(fold(line)))


def is_name_or_contact(line: str) -> bool:
    if _CONTACT.search(fold(line)):
        return True
    if any(character.isdigit() for character in line) or line.endswith(("!", "?", ":")):
        return False
    names = [word for word in _NAME_WORD.findall(line) if word not in _NAME_PARTICLES]
    return len(names) == 1 or (1 < len(names) <= 5 and all(name[0].isupper() for name in names))
