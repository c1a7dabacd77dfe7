"""Reading a cell or a typed line: who it names, and what else it says. Every word is accounted for, or asked about."""

import re
from dataclasses import dataclass, field, replace

from players.entry_lists import words
from players.entry_lists.errors import Unsure
from players.names import SUFFIXES, fold, given_name_first, in_usual_case, surname
from players.people import Person

NOT_A_SUFFIX = r"(?! ?(?:jr|sr|ii|iii|iv)\b)"
# The one in “L—pez” or “Pe–a” is a garbled letter, and parts nothing.
DASH = r"(?-i:(?!\b[–—][a-z]+\b(?! [a-z])))[–—]"
ASIDES = re.compile(rf"\s+[-–—]+\s+|\s*(?:{DASH}|[;|()\[\]])\s*|\s*,{NOT_A_SUFFIX}\s*|\s(?:of|from)\s", re.IGNORECASE)
# These part two full names, but might as well part a name from a town, or a surname from a first name.
WEAKER_MARKS = re.compile(rf"\s+[-–—]\s+|\s*[;,]{NOT_A_SUFFIX}\s*", re.IGNORECASE)
TEAM_NAME_FIRST = re.compile(r"(?:([^:&]+):|((?:the|team|los|las) [^&]+?)(?: [-–—] |, ))\s*", re.IGNORECASE)
EMAIL = re.compile(r"<?(?<![^\s,;<(])([^\s,;<>()@]+@[^\s,;<>()]+)>?")
PAYMENT = re.compile(r"(?:\b(?:not |un)?(?:paid|pd)\b\.?(?: (?:by )?(?:cash|check|card|\$?\d+))?|\$\d+)(?=\)?$)", re.I)
TOWN = re.compile(r"[^\W\d_]+(?:[ .'’-]+[^\W\d_]+){0,3}\.?")
STATE = re.compile(r"[A-Z]{2}|Texas|Tx\.?|Tex\.")
NOT_TOWNS = words.NOT_NAMES | set("call cash check late later no out owes pending scratch sub will yes".split())  # noqa: SIM905
NOT_IN_A_NAME = re.compile(r"[;|:\d@?$]")
# What a wrong guess at a file's encoding leaves in a name, even once it has been saved again as Unicode.
GARBLED = re.compile(r"[\ufffd¡-¿×÷\u201a†‡]|\w[–—][a-z]|[a-z][À-ÞŠŽŸ]")


@dataclass
class Said:
    """`notes` tell the director what was taken for what."""

    people: list[Person] = field(default_factory=list)
    team_name: str = ""
    paid: str = ""
    wants_a_partner: bool = False
    notes: list[str] = field(default_factory=list)


def read_pair(text: str) -> Said:
    """Two partners, or one who asks for a partner."""
    said = Said()
    text = _without_payment(words.LIST_MARK.sub("", text), said)
    if (label := TEAM_NAME_FIRST.match(text)) and words.names_a_pair(text[label.end() :]):
        said.team_name, text = label[1] or label[2], text[label.end() :]
        said.notes.append(f"“{said.team_name}” is the team’s name.")
    sides = _sides(text)
    if len(sides) > 2:
        raise Unsure(f"“{text[:60]}” is more than two partners.")
    said.people = [_person(side, said) for side in sides if side == sides[0] or not words.wants_a_partner(side)]
    if len(said.people) == 1:
        if len(sides) == 1 and not said.wants_a_partner:
            raise Unsure(f"“{text[:60]}” is not two partners.")
        said.wants_a_partner = True
        return said
    first, second = _with_surnames(sides[0], said)
    for person in (first, second):
        _check_where_it_ends(person.name, is_last=person is second)
    said.people = [replace(first, hometown=first.hometown or second.hometown), second]
    return said


def read_one(text: str, *, is_guessed: bool) -> Said:
    """`is_guessed` where no heading says that this is a name."""
    said = Said()
    text = _without_payment(words.LIST_MARK.sub("", text) if is_guessed else text, said)
    if " " in text and len(_sides(text, weakly=False)) > 1:
        raise Unsure(f"“{text[:60]}” is more than one player.")
    turned = text if is_guessed else given_name_first(text)
    said.people = [_person(turned, said, is_guessed=is_guessed)]
    return said


def holds_two(text: str) -> bool:
    return len(_sides(words.LIST_MARK.sub("", text))) > 1


def _sides(text: str, *, weakly: bool = True) -> list[str]:
    sides = words.PARTNERS.split(text.replace("N/A", "NA").replace("n/a", "na"))
    if len(sides) == 1 and weakly:
        halves = WEAKER_MARKS.split(text)
        return halves if len(halves) == 2 and all(map(words.is_full_name, halves)) else sides
    return sides


def _without_payment(text: str, said: Said) -> str:
    if not (payment := PAYMENT.search(text)):
        return text
    said.paid = payment[0].rstrip(".")
    said.notes.append(f"“{said.paid}” is about the fee.")
    return text[: payment.start()].rstrip(" -–—,;(")


def _person(text: str, said: Said, *, is_guessed: bool = True) -> Person:
    email, phone = EMAIL.search(text), words.PHONE.search(text)
    if len(EMAIL.findall(text)) > 1 or len(words.PHONE.findall(text)) > 1:
        raise Unsure(f"It is not clear whose the phones or addresses in “{text[:60]}” are.")
    rest = words.PHONE.sub(";", EMAIL.sub(";", text))
    nickname = words.NICKNAME.search(rest)
    # Held aside, so that its brackets are not taken for an aside's.
    pieces = ASIDES.split(rest.replace(nickname[0], "\0", 1) if nickname else rest)
    name, *asides = [
        each.strip().replace("\0", nickname[0] if nickname else "") for each in pieces if each.strip()
    ] or [""]
    if asides and len(words.plain_words(name)) == 1 and "," in rest:
        if len(given := words.plain_words(asides[0])) > 1 and not words.is_given_name(given[-1]):
            raise Unsure(f"It is not clear whether “{name}” is a surname.")
        name = given_name_first(f"{name}, {asides.pop(0)}")
    if asides and " " in name and words.is_given_name(fold(asides[0])) and f"({asides[0]})" in rest:
        name = f"{name} ({asides.pop(0)})"
    town = _town_in(asides, said, rest)
    return Person(checked(name, is_guessed=is_guessed), town, phone[0] if phone else "", email[1] if email else "")


def _town_in(asides: list[str], said: Said, whole: str) -> str:
    town = ""
    for aside in asides:
        if words.wants_a_partner(aside):
            said.wants_a_partner = True
        elif town and STATE.fullmatch(aside):
            town = f"{town}, {aside}"
        elif town or not _is_a_town(aside, whole):
            raise Unsure(f"It is not clear what “{aside[:40]}” is.")
        else:
            town = in_usual_case(aside)
    said.notes += [f"“{town}” is the hometown."] * bool(town)
    return town


def _is_a_town(aside: str, whole: str) -> bool:
    folded = fold(aside).split()
    if not TOWN.fullmatch(aside) or NOT_TOWNS.intersection(folded):
        return False
    if f" of {aside}" in whole or f" from {aside}" in whole:
        return True
    return bool(words.PLACE_WORDS.intersection(folded)) or (len(folded) == 1 and not words.is_given_name(folded[0]))


def checked(name: str, *, is_guessed: bool) -> str:
    if not any(map(str.isalpha, name)) or words.wants_a_partner(name) or re.fullmatch(r"#[A-Z/0]+[!?]?", name):
        raise Unsure(f"“{name[:40]}” is not a name." if name else "A player’s name is missing.")
    if GARBLED.search(name):
        raise Unsure(f"“{name[:60]}” may have a letter that was spoilt when the file was saved.")
    has_note = " " in name and words.NOT_NAMES.intersection(words.plain_words(name)[not is_guessed :])
    if words.is_prose(name):
        raise Unsure(f"“{name[:60]}” may not be a name.")
    if has_note or (is_guessed and NOT_IN_A_NAME.search(name)) or name.endswith("?"):
        raise Unsure(f"“{name[:60]}” is more than a name.")
    return in_usual_case(name)


def _with_surnames(first_side: str, said: Said) -> tuple[Person, Person]:
    """A couple write theirs once: “Ada & Boyd Novak”, or “Novak, Ada & Boyd”."""
    first, second = said.people
    bare = (re.sub(r'["“(].*?["”)]', "", each.name) for each in said.people)
    is_short = [sum(fold(word) not in SUFFIXES for word in name.split()) == 1 for name in bare]
    if is_short == [True, False]:
        family = surname(second.name)
        first = replace(first, name=f"{first.name} {family}")
    elif is_short == [False, True] and len(words.plain_words(first_side.partition(",")[0])) == 1:
        family = surname(first.name)
        second = replace(second, name=f"{second.name} {family}")
    elif is_short == [False, True]:
        raise Unsure(f"“{second.name}” is not a full name.")
    else:
        return first, second
    said.notes.append(f"Both are called {family}.")
    return first, second


def _check_where_it_ends(name: str, *, is_last: bool) -> None:
    """With nothing to mark its ends, a name may have run into a town or a team's name, or lack its surname."""
    plain = words.plain_words(name)
    if not is_last and len(plain) == 2 and plain[1] in words.SECOND_NAMES:
        raise Unsure(f"“{name}” may be two first names, with the partner’s surname.")
    starts_well = len(plain) > 2 and (plain[1] in words.MIDDLE_NAMES or (not is_last and words.is_given_name(plain[0])))
    if len(plain) > 2 + starts_well:
        raise Unsure(f"“{name[:60]}” may be more than a name.")
