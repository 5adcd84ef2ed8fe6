"""Shuffles that anyone can repeat once the game's secret is out."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def commitment(secret: str) -> str:
    return sha256(secret)


@dataclass(frozen=True, slots=True)
class Seed:
    """All the chance in a game: the server's secret and one salt per seat, in seat order."""

    secret: str = field(repr=False)
    salts: tuple[str, ...]

    def shuffled(self, pile: str, round_number: int, items: Iterable[int]) -> list[int]:
        # An "ñ" is one salt, whether it was typed or saved as one code point or as two.
        salts = (unicodedata.normalize("NFC", salt) for salt in self.salts)
        # Hashing each salt first keeps ("ab", "c") apart from ("a", "bc").
        mix = sha256("".join(map(sha256, salts)))
        # HMAC swaps a key of over 64 bytes for its SHA-256. For the bare secret that would be the
        # public commitment, and everyone could work out the deal.
        key = f"deal:{self.secret}".encode()

        def position(item: int) -> bytes:
            return hmac.digest(key, f"{mix}:{round_number}:{pile}:{item}".encode(), "sha256")

        return sorted(items, key=position)
