"""The frame around every action: the lock, the transaction and the line of history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from tournaments import replacements
from tournaments.actions.finishing import record_finishes
from tournaments.actions.rows import insert_row, update_rows
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Change, Entry, Tournament, TournamentStatus
from tournaments.queries import often
from tournaments.refusals import Replaced
from tournaments.turns import writing

NEXT_REVISION = f"UPDATE {Tournament._meta.db_table} SET revision = revision + 1 WHERE id = %s"


class Reach(Enum):
    """Who must hear of an action. Whatever the reach, it must move the `version` of each match that it changes."""

    OWN_MATCHES = auto()
    # A table's own result: standings and public pages too, but no other table's phones at once.
    STANDINGS = auto()
    EVERYONE = auto()


@dataclass
class Act:
    tournament: Tournament
    actor: Actor
    now: datetime
    reach: Reach = Reach.EVERYONE
    # The desk may be undoing something, so scores that a replay set aside can come back.
    is_correction: bool = False
    # A team is back, so matches that were only just called in its absence are taken back without a question.
    is_reinstating: bool = False
    # How many drawn matches were given other teams, which its line of history says.
    redrawn: int = 0
    # Something else that it brought about, for the same line.
    remark: str = ""
    change: Change | None = None

    @property
    def revision(self) -> int:
        return self.tournament.revision

    def record(
        self,
        kind: str,
        summary: str,
        *,
        before: object = None,
        after: object = None,
        reason: str = "",
        entry: Entry | None = None,
        match_id: UUID | None = None,
    ) -> None:
        summary += f". {counted(self.redrawn, 'pairing')} changed" * bool(self.redrawn)
        summary += f". {self.remark}" * bool(self.remark)
        self.change = Change(
            tournament=self.tournament,
            revision=self.revision,
            at=self.now,
            user=self.actor.user,
            who=self.actor.name,
            kind=kind,
            summary=summary,
            before=before,
            after=after,
            reason=reason,
            entry=entry,
            match_id=match_id,
        )


@contextmanager
def acting(tournament_id: int, actor: Actor) -> Iterator[Act]:
    """Whatever an action reads, it reads inside this block. One that records nothing is rolled back."""
    with writing():
        with connection.cursor() as cursor:
            cursor.execute(NEXT_REVISION, [tournament_id])
        act = Act(often.tournament(tournament_id)[0], actor, timezone.now())
        if replacements.has_happened(tournament_id, act.tournament.replaced_in):
            raise Replaced
        status_before = act.tournament.status
        yield act
        if act.change is None:
            transaction.set_rollback(True)
            return
        insert_row(act.change)
        if act.reach is Reach.OWN_MATCHES:
            return
        act.tournament.standings_version = act.revision
        if act.reach is Reach.EVERYONE:
            act.tournament.notice_version = act.revision
        update_rows([act.tournament], ["standings_version", "notice_version"])
        if TournamentStatus.FINISHED in (status_before, act.tournament.status):
            record_finishes(act.tournament)


@contextmanager
def locked(tournament: Tournament) -> Iterator[None]:
    """For several actions that are done together or not at all, with nobody else's in between."""
    with writing():
        Tournament.objects.select_for_update().get(pk=tournament.pk)
        yield
