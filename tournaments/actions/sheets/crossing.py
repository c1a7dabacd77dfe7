"""Undoing and giving way are meant for what their phone showed, and may cross with another phone's sheets."""

from collections.abc import Sequence

from scoring.notation import read_content
from scoring.reconcile import Verdict, score_alike
from scoring.sheets import Content, HandByHand
from tournaments.actions.acting import Act
from tournaments.actions.sheets.offers import Offer
from tournaments.models import FlagKind, Match, Sheet
from tournaments.models.results import Intent
from tournaments.queries import often


def is_moot(act: Act, match: Match, offer: Offer, content: Content) -> bool:
    """Whether what it asks has been done already, or would now undo another phone's work."""
    if not offer.intent:
        return False
    sheets = [
        each for each in often.sheets_of_game(match.pk, match.sitting, offer.game_number) if not each.is_held_over
    ]
    sender = None, act.actor.entry and act.actor.entry.pk, offer.device
    unseen = [each for each in sheets if each.sender != sender and each.revision > (offer.version or act.revision)]
    if offer.intent == Intent.GIVE_WAY:
        flags = (flag for flag in often.raised_flags([match.pk]) if flag.game_number == offer.game_number)
        is_disputed = any(flag.kind == FlagKind.CONFLICT for flag in flags)
        return not is_disputed and any(each.intent == Intent.GIVE_WAY for each in unseen)
    return _undoes_nothing(match, offer, content, sheets, unseen)


def _undoes_nothing(
    match: Match, offer: Offer, content: Content, sheets: Sequence[Sheet], unseen: Sequence[Sheet]
) -> bool:
    rules, by_id = match.stage.rules, {each.pk: each for each in sheets}

    def content_of(sheet: Sheet | None) -> Content:
        return read_content(sheet.content, rules) if sheet else HandByHand()

    def base_of(sheet: Sheet) -> Sheet | None:
        base = by_id.get(sheet.based_on) if sheet.based_on else None
        return base if base and base.revision < sheet.revision else None

    if (base := by_id.get(offer.based_on) if offer.based_on else None) is None:
        return False
    last_in_force: Sheet | None = base
    while last_in_force and last_in_force.verdict != Verdict.ACCEPTED:
        last_in_force = base_of(last_in_force)
    if last_in_force is not base and content == content_of(last_in_force):
        # It takes back only what its own phone wrote, none of which was ever in force.
        return True
    undone, length = content_of(base), _length(base)
    takes_off_a_hand = isinstance(content, HandByHand) and len(content.hands) < length
    for each in unseen:
        is_same_undo = each.intent == Intent.UNDO and content_of(each) == content
        entered_it_too = not each.intent and _length(base_of(each)) < length and takes_off_a_hand
        if each.verdict == Verdict.ACCEPTED and is_same_undo:
            return True
        if entered_it_too and score_alike(content_of(each), undone, rules):
            return True
    return False


def _length(sheet: Sheet | None) -> int:
    return len(sheet.content.get("hands", ())) if sheet else 0
