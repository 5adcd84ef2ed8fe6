"""The words that the reader knows. A further language is one more file, and one entry here."""

from games.mail.reading.vocabulary.english import ENGLISH
from games.mail.reading.vocabulary.schema import Tag, Vocabulary
from games.mail.reading.vocabulary.spanish import SPANISH

__all__ = ["VOCABULARIES", "Tag", "Vocabulary"]

VOCABULARIES = {"en": ENGLISH, "es": SPANISH}
