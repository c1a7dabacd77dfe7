"""The secrets printed on team cards and score sheets."""

import secrets

# No 0, O, 1, I, L or U: a short code is read off paper and typed by hand.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 6
KEY_LENGTH = 22


def new_key() -> str:
    """About 108 bits."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(KEY_LENGTH)).lower()


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    return "".join(char for char in typed.upper() if char.isascii() and char.isalnum())


def show_code(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
