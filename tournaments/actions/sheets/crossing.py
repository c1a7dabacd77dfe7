"""Undoing and giving way are meant for what their phone showed, and may cross with another phone's sheets."""

from scoring.notation import read_content
from scoring.reconcile import Verdict, score_alike
from scoring.sheets import Content, HandByHand
from tournaments.actions.acting import Act
from tournaments.actions.sheets.offers import Offer
from tournaments.models import FlagKind, Game, Match, Sheet
from tournaments.models.results import Intent
from tournaments.queries import often


class Crossing:
    """An offer with an `intent`, among the other sheets of its game."""

    def __init__(self, act: Act, match: Match, offer: Offer, content: Content) -> None:
        self.match, self.offer, self.content = match, offer, content
        stored = often.sheets_of_game(match.pk, match.sitting, offer.game_number)
        self.sheets = {each.pk: each for each in stored if not each.is_held_over}
        self.base = self.sheets.get(offer.based_on) if offer.based_on else None
        self.sender = None, act.actor.entry and act.actor.entry.pk, offer.device
        self.others = [each for each in self.sheets.values() if each.sender != self.sender]
        self.unseen = [each for each in self.others if each.revision > (offer.version or act.revision)]

    def is_done_already(self, game: Game | None) -> bool:
        if self.offer.intent == Intent.GIVE_WAY:
            flags = (flag for flag in often.raised_flags([self.match.pk]) if flag.game_number == self.offer.game_number)
            is_disputed = any(flag.kind == FlagKind.CONFLICT for flag in flags)
            return not is_disputed and any(each.intent == Intent.GIVE_WAY for each in self.unseen)
        undos = (each for each in self.unseen if (each.intent, each.verdict) == (Intent.UNDO, Verdict.ACCEPTED))
        # A sheet that only agreed is put in force when the entry that it agreed with is undone.
        was_never_in_force = (
            not (game and game.sheet_id == self.offer.based_on) and self._undoes_what_was_never_in_force()
        )
        return was_never_in_force or any(self._read(each) == self.content for each in undos)

    def other_entry_of_the_hand(self) -> Sheet | None:
        """Where an undo would take off a hand that another phone has entered too, and its sender cannot tell."""
        base, length = self.base, _length(self.base)
        takes_off_a_hand = isinstance(self.content, HandByHand) and len(self.content.hands) < length
        if not (base and takes_off_a_hand and self.offer.intent == Intent.UNDO):
            return None
        since = [each for each in self.others if each.revision > base.revision and base.sender == self.sender]
        entries = (each for each in (*self.unseen, *since) if not each.intent and _length(self._base_of(each)) < length)
        rules = self.match.rules
        return next((each for each in entries if score_alike(self._read(each), self._read(base), rules)), None)

    def _undoes_what_was_never_in_force(self) -> bool:
        last_in_force = self.base
        while last_in_force and last_in_force.verdict != Verdict.ACCEPTED:
            last_in_force = self._base_of(last_in_force)
        return last_in_force is not self.base and self.content == self._read(last_in_force)

    def _base_of(self, sheet: Sheet) -> Sheet | None:
        base = self.sheets.get(sheet.based_on) if sheet.based_on else None
        return base if base and base.revision < sheet.revision else None

    def _read(self, sheet: Sheet | None) -> Content:
        return read_content(sheet.content, self.match.rules) if sheet else HandByHand()


def _length(sheet: Sheet | None) -> int:
    return len(sheet.content.get("hands", ())) if sheet else 0
