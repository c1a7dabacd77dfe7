"""Telling a person's name from the other words of a list."""

import re

from players.duplicates import FORMAL_NAMES
from players.names import PARTICLES, SUFFIXES, fold

PARTNERS = re.compile(r"\s*(?:&(?:amp;)?|\bw/|/|\+|\band\b|\bwith\b)\s*", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:(?:team ?)?#? ?\d+\s*[.):–-]\s*|\(?#?\d+\)?\s+|[-*•·–]\s*)", re.IGNORECASE)
NICKNAME = re.compile(r"""\s["“'\u2018(][^"”()]{1,30}["”'’)](?=\s+[^\W\d])""")
PHONE = re.compile(r"(?<![\w$#])(?:\+?1[ .-]?)?(?:\(?\d{3}\)?[ .-]?)?\d{3}[ .-]?\d{4}\b")
NO_PARTNER = re.compile(
    r"(?:(?:i |im |still )*(?:needs?|looking|look|wants?|seeking|no|without|find me|assign me)\b.*partner.*"
    r"|looking|needs? one|not sure.*|(?:i )?dont (?:know|have).*|to be \w+|none yet|not yet|no one|nobody"
    r"|any(?:one|body)|partner needed|na|tb[acd]|none|null|unknown|partner|single|solo|alone|free agent|draw|random)"
)
# Words of titles, headings, notes and team names, which nobody is called.
NOT_NAMES = set(
    """annual bazaar benefit bracket cancelled canceled championship classic club domino dominoes dominos entrant
    entrants entries entry exported festival fling fundraiser generated invitational jugador league list maybe memorial
    mixer name names nombre not open paid pareja partner partners pd picnic player players registration registrations
    report roster sheet signup signups team teams thanks the total tournament tourney unpaid waiting waitlist
    withdrawn withdrew""".split()  # noqa: SIM905
)
# They stand in for a name, or join two.
PROSE = set("brother dad daughter friend guest husband mom mr mrs my or sister someone vs wife".split())  # noqa: SIM905
# They follow a first name, as in Mary Ann and Jim Bob, and are seldom surnames.
SECOND_NAMES = set(
    """alice ann anne beth bob carlos don earl ed elena ellen faye frances gene jane jean jo joe kate kay lou louise
    luis lynn mae margaret maria marie nell pat ruth sue tom""".split()  # noqa: SIM905
)
MIDDLE_NAMES = SECOND_NAMES | {"dale", "david", "lee", "michael", "paul", "ray", "wayne"}
MOST_WORDS_IN_A_NAME = 6
# A town of several words that has none of these could as well be a third player.
PLACE_WORDS = set(
    """bay beach bend big christi city creek del east el falls fort ft grand grove heights hill hills la lake land las
    los mount mt new north park point port prairie rio rock saint san santa south springs st station texas tx valley
    west""".split()  # noqa: SIM905
)


def plain_words(name: str) -> list[str]:
    """Folded, and without a nickname, initials, particles such as “de la”, or Jr."""
    words = (fold(word).replace(" ", "") for word in NICKNAME.sub("", name).split())
    first, *rest = [word for word in words if word] or [""]
    return [first, *(word for word in rest if len(word) > 1 and word not in PARTICLES and word not in SUFFIXES)]


def is_given_name(word: str) -> bool:
    return word in FORMAL_NAMES or word in SECOND_NAMES


def is_prose(text: str) -> bool:
    """“My wife”, or “Same as last year”: a name in mixed case has few words without a capital."""
    words = plain_words(text)
    small = [word for word in text.split() if word.islower() and fold(word) in words[1:]]
    return bool(PROSE.intersection(words)) or (len(words) > 2 and bool(small) and not text.islower())


def is_full_name(cell: str) -> bool:
    words = fold(NICKNAME.sub("", cell)).split()
    is_plain = not (NOT_NAMES.intersection(words) or re.search(r"[\d@:&/+]| and ", cell))
    return " " in cell and 1 < len(words) <= MOST_WORDS_IN_A_NAME and is_plain


def names_a_pair(cell: str) -> bool:
    """Whatever else it says, there are people on both sides of an “and”."""
    sides = PARTNERS.split(NICKNAME.sub("", LIST_MARK.sub("", cell)))
    if len(sides) < 2:
        return False
    before, after = (fold(side).split() for side in sides[:2])
    beside = [*before[-2:], *after[:2]]
    return bool(before and after) and all(word.isalpha() and word not in NOT_NAMES for word in beside)


def names_someone(cell: str) -> bool:
    return is_full_name(LIST_MARK.sub("", cell)) or names_a_pair(cell)


def wants_a_partner(text: str) -> bool:
    return bool(NO_PARTNER.fullmatch(fold(text))) or text.strip("?") == "" != text
