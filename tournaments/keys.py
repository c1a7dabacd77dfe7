"""The secrets printed on team cards and score sheets."""

import secrets

# No 0, O, 1, I, L or U: a short code is read off paper and typed by hand.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 6
KEY_LENGTH = 22


def new_key() -> str:
    """About 108 bits."""
    return _random_letters(KEY_LENGTH).lower()


def new_code() -> str:
    return _random_letters(CODE_LENGTH)


def _random_letters(length: int) -> str:
    """One random number written in our letters, since a draw needs thousands of keys at once."""
    number, letters = secrets.randbelow(len(CODE_LETTERS) ** length), ""
    for _ in range(length):
        number, digit = divmod(number, len(CODE_LETTERS))
        letters += CODE_LETTERS[digit]
    return letters


def read_code(typed: str) -> str:
    return "".join(char for char in typed.upper() if char.isascii() and char.isalnum())


def show_code(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
