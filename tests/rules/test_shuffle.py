import hmac
from collections import Counter

from games.rules.cards import FULL_DECK
from games.rules.shuffle import Seed, commitment, sha256


def deck(secret="secret", salts=("ab", "c"), pile="cards", round_number=1):
    return tuple(Seed(secret, salts).shuffled(pile, round_number, FULL_DECK))


def test_the_commitment_is_the_secrets_sha256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_secret_each_salt_their_order_the_pile_and_the_round_all_count():
    decks = [
        deck(),
        deck(secret="other"),
        deck(salts=("ab", "d")),
        deck(salts=("c", "ab")),
        deck(salts=("a", "bc")),
        deck(pile="specials"),
        deck(round_number=2),
    ]
    assert len(set(decks)) == len(decks)


def test_the_commitment_to_a_long_secret_is_not_the_key_to_its_deal():
    secret = "s" * 65
    key, mix = bytes.fromhex(commitment(secret)), sha256(sha256("ab") + sha256("c"))
    guess = sorted(
        FULL_DECK, key=lambda card: hmac.digest(key, f"{mix}:1:cards:{card}".encode(), "sha256")
    )
    assert deck(secret) != tuple(guess)


def test_every_order_of_four_cards_is_about_equally_likely():
    orders = Counter(tuple(Seed(str(n), ()).shuffled("cards", 1, range(4))) for n in range(4800))
    chi_squared = sum((count - 200) ** 2 / 200 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # the 99.9th percentile for 23 degrees of freedom
