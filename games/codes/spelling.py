"""How a code is written, and how what someone typed is read."""

import secrets
import unicodedata

from games.web.text import ascii_digits

LENGTH = 6
# No 0, O, Q, 1, I or L, and only one of each pair in `_LOOK_ALIKES`.
ALPHABET = "23456789ACDEFHJKMNPRTVWXY"
_LOOK_ALIKES = str.maketrans("ZSGBU", "2568V")


def random_text() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def spaced(text: str) -> str:
    return f"{text[: LENGTH // 2]} {text[LENGTH // 2 :]}"


def as_meant(typed: str) -> str:
    """Without regard to case, spaces, punctuation, the script of digits, or look-alikes."""
    plain = ascii_digits(unicodedata.normalize("NFKC", typed)).upper()
    # A Persian keyboard's dash is the tatweel, which counts as a letter.
    return "".join(char for char in plain if char.isalnum() and char != "ـ").translate(_LOOK_ALIKES)
