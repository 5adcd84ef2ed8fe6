"""What phones, mail programs and employers add to a mail, in whatever language they were set to."""

import re

from games.mail.reading.folding import fold

_SENT_FROM = (
    r"sent (from|via|with|by|using)|(get|download|obtener|descarga|obter|telecharger) \W?outlook"
    r"|envia(d[oa]|t) (desde|des del?|con|amb|de|do|a partir)|envoye (de|depuis|avec|a partir)"
    r"|inviato (da|dal|con)|verzonden (met|vanaf|vanuit)|verstuurd vanaf|gesendet (von|mit)"
    r"|(diese nachricht wurde )?von meinem|from my (iphone|ipad|phone|android)|skickat fran"
    r"|sendt fra|wys[lł]ane z|lahetetty|odeslano z|trimis de pe|отправлено (с|из)"
)
_FOOTER = re.compile(rf"\W*({_SENT_FROM})\b")
_GLUED_FOOTER = re.compile(
    rf"(?:(?<=[\d.!])|(?<=\d )|(?-i:(?=[A-Z][a-z])))(?:{_SENT_FROM})\b", re.I
)
_DEVICE = re.compile(
    r"(?<![a-z])(iphone|ipad|galaxy|samsung|android|huawei|xiaomi|redmi|pixel|xperia|oneplus|oppo"
    r"|motorola|nokia|blackberry|outlook|smartphone)(?![a-z])"
)
_SMALL_PRINT = re.compile(
    r"confiden[tc]ial|privileged|intended (recipient|only|solely)|addressee|disclaimer|aviso legal"
    r"|destinatario|proteccion de datos|before printing|antes de imprimir|virus-free|libre de virus"
    r"|(received?|recibido) (this|it|este|por error)\b.{0,30}(in error|by mistake|por error|comuni)"
    r"|accepts? (no |any )?(liability|responsibility)|(views|opinions) expressed|before you print"
    r"|registered (office|in england)|(external|outside|unknown) (sender|e-?mail|source)"
    r"|outside (of )?(the|your|our) organi[sz]ation|(correo|remitente) externo|often get e-?mail"
    r"|(open|click)\w* (on )?(any )?(links|attachments)|(abra|clic en) (los )?(enlaces|archivos)"
    r"|^\W*(caution|external|precaucion)\W*[:\]]"
)
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\d{3}[ .-]?\d{2}|(\d\d[ .-]){4}\d| \| ")
_ADDRESS = re.compile(
    r"^(tel|telf|tfno|telefono|phone|mobile|mob|movil|cell|fax|ext|suite|apt|piso)\b"
    r"|^(calle|c/|avda|avenida|plaza|paseo|rue|rua)\W"
    r"|^\d+\w?,? (\w+ ){1,3}(street|st|road|rd|avenue|ave|lane|drive|close|way|court)\b"
)
SUBJECT_PREFIX = re.compile(
    r"(\[[^\]\d]{1,40}\]|\*+[^*\d]{1,30}\*+|\(ext\w*\)"
    r"|\b(re|r|aw|sv|vs|antw|odp|res|ref|rif|ynt|fwd?|rv|wg|tr|enc|ext\w*|отв\w*|回复|答复|返信)"
    r" ?(\[\d+\]|\(\d+\)|\^\d+)? ?[:：])",
    re.IGNORECASE,
)


def unglued(line: str) -> list[str]:
    """Some phones put their footer right behind the last word."""
    found = _GLUED_FOOTER.search(line, 1)
    if found is None or not names_a_device(line[found.start() :]):
        return [line]
    return [line[: found.start()], line[found.start() :]]


def is_footer(line: str) -> bool:
    return bool(_FOOTER.match(fold(line)))


def names_a_device(line: str) -> bool:
    return bool(_DEVICE.search(fold(line)))


def is_small_print(line: str) -> bool:
    return bool(_SMALL_PRINT.search(fold(line)))


def is_address(line: str) -> bool:
    return bool(_ADDRESS.search(fold(line)))


def holds_a_contact(line: str) -> bool:
    return bool(_CONTACT.search(fold(line)))
