"""Who changed what, and everything that was ever said about a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from scoring.games import Tally
from scoring.notation import read_content
from scoring.reconcile import Verdict
from scoring.sheets import Content, HandByHand, result
from tournaments.actors import Actor
from tournaments.models import Change, Entry, Sheet, Tournament
from tournaments.queries.matches import MatchView, matches_of_entry

FROM_PHONES = "phone-sheet"


@dataclass(frozen=True)
class Version:
    """One sheet, read."""

    sheet: Sheet
    content: Content
    tally: Tally
    is_of_other_teams: bool

    @property
    def can_be_restored(self) -> bool:
        return not self.is_of_other_teams and self.sheet.verdict != Verdict.AGREED

    @property
    def sender(self) -> str:
        return Actor(user=self.sheet.user, entry=self.sheet.entry).name


def history(
    tournament: Tournament, *, entry: Entry | None = None, match_id: UUID | None = None, phones: bool = False
) -> QuerySet[Change]:
    """Newest first. Every hand from a phone is a line too, so those are left out unless asked for."""
    changes = tournament.changes.order_by("-revision")
    if entry:
        changes = changes.filter(Q(entry=entry) | Q(match_id__in=matches_of_entry(entry.pk).values("pk")))
    if match_id:
        changes = changes.filter(match_id=match_id)
    return changes if phones else changes.exclude(kind=FROM_PHONES)


def version_of(sheet: Sheet, match: MatchView) -> Version:
    content = read_content(sheet.content, match.rules)
    return Version(sheet, content, result(content, match.rules), sheet.sitting != match.sitting)


def versions(match: MatchView) -> list[Version]:
    """Newest first."""
    sheets = Sheet.objects.filter(match=match.id).select_related("user", "entry").order_by("-revision", "-game_number")
    return [version_of(sheet, match) for sheet in sheets]


def turning_points(newest_first: Sequence[Version]) -> list[Version]:
    """Without each sheet that its sender's next one merely added a hand to."""
    kept: list[Version] = []
    following: dict[object, Content] = {}
    for version in newest_first:
        sheet, content = version.sheet, version.content
        later = following.get(key := (sheet.sender, sheet.sitting, sheet.game_number))
        if not (isinstance(content, HandByHand) and isinstance(later, HandByHand) and _adds_to(later, content)):
            kept.append(version)
        following[key] = content
    return kept


def _adds_to(later: HandByHand, earlier: HandByHand) -> bool:
    return later.hands[: len(earlier.hands)] == earlier.hands
