"""Money as people type it: “40”, “$12.50”, “1,000” or “33.5%”."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from scoring.money import WHOLE, Share, dollars
from tournaments.limits import MOST_PRIZES
from tournaments.models.money import MOST_CENTS

NUMBER = r"(?P<whole>[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})?(?:\.(?P<hundredths>[0-9]{1,2}))?"
AMOUNT = re.compile(rf"(?P<dollar>\$)? ?(?=\.?[0-9]){NUMBER} ?(?P<percent>%)?")
# A comma parts two prizes, unless it stands before three digits that are no percentage, as in “$1,000”.
BETWEEN_PRIZES = re.compile(r"(?<!\$)(?:[\s;]|,(?![0-9]{3}(?![0-9%])))+(?![\s%])")


def read_share(typed: str, *, bare_is_dollars: bool = False) -> Share:
    found = AMOUNT.fullmatch(typed.strip())
    if not found or (found["dollar"] and found["percent"]):
        raise ValidationError(f"“{typed[:20]}” is not an amount. Write it like $40 or $12.50.")
    if not (found["dollar"] or found["percent"] or bare_is_dollars or not typed.strip("0. ")):
        raise ValidationError(f"Is “{typed}” dollars or a percentage? Write ${typed} or {typed}%.")
    hundredths = int((found["whole"] or "0").replace(",", "")) * 100 + int((found["hundredths"] or "").ljust(2, "0"))
    if hundredths > (WHOLE if found["percent"] else MOST_CENTS):
        raise ValidationError(f"“{typed}” is over {'100%' if found['percent'] else dollars(MOST_CENTS)}.")
    return Share(basis_points=hundredths) if found["percent"] else Share(cents=hundredths)


class Dollars(forms.Field):
    """Gives cents, or None where it is left empty."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "class": "amount"})
    default_error_messages = {"required": "Type an amount."}

    def to_python(self, value: Any) -> int | None:
        if not (typed := (value or "").strip()):
            return None
        if "%" in typed:
            raise ValidationError("Type this in dollars.")
        return read_share(typed, bare_is_dollars=True).cents


class DollarsOrPercent(forms.Field):
    widget = forms.TextInput(attrs={"autocomplete": "off", "class": "amount"})

    def to_python(self, value: Any) -> Share:
        return read_share(value) if (value or "").strip() else Share()


class Prizes(forms.Field):
    """From first place down, as in “50%, 30%, $40”."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> list[Share]:
        typed = [each for each in BETWEEN_PRIZES.split(" ".join((value or "").split())) if each]
        if len(typed) > MOST_PRIZES:
            raise ValidationError(f"Give {MOST_PRIZES} prizes at most.")
        return [read_share(each) for each in typed]
