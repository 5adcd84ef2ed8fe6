"""Fixed marks that tell quoted text from new text."""

import re

REPLY_MARKERS = {
    "en": "Reply above this line",
    "es": "Responde encima de esta línea",
}
WRAPPER_NAME = "take6-mail"

# Stands in the new text where a quote was cut out: a signature above it does not reach below it.
QUOTE_GAP = "[...]"
SIGNATURE_DELIMITER = re.compile(r"[-_=]{2,}")
