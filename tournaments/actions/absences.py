"""Teams that leave, and come back."""

from uuid import uuid4

from django.db.models import Q, QuerySet

from scoring.notation import write_content
from scoring.reconcile import Verdict
from scoring.sheets import Forfeit
from scoring.sides import Side
from tournaments.actions.acting import Act, acting
from tournaments.actions.games import accept_finished_games, count, lower_flags, put_in_force, update_match
from tournaments.actions.late_changes import join_first_stage, mend_draw
from tournaments.actions.resolving import Later
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.models import OVER, Counted, Entrant, Entry, Match, Round, Sheet, Slot, Stage
from tournaments.queries.matches import matches_of_entry
from tournaments.queries.steps_back import WITHDREW
from tournaments.refusals import Conflict


def withdraw(entry: Entry, actor: Actor, reason: str = "", *, disqualify: bool = False) -> None:
    """Its finished games stand, a match under way is forfeited, and nobody is left waiting for it."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if entry.is_disqualified or (entry.withdrawn_in and not disqualify):
            return
        under_way = _accept_finished_games(act, entry)
        if not entry.withdrawn_in:
            _stages_played_out(entry).update(has_played_out=True)
        if disqualify:
            entry.entrants.filter(stage__closed_at=None).update(has_played_out=False)
        entry.withdrawn_in, entry.is_disqualified = entry.withdrawn_in or act.revision, disqualify
        entry.save(update_fields=["withdrawn_in", "is_disqualified"])
        for slot in under_way:
            _forfeit(act, slot.match, Forfeit(Side(slot.side)))
        _follow_field(act, entry, later=None)
        did = "Disqualified" if disqualify else "Withdrew"
        act.record("withdraw", f"{did} {act.tournament.noun} {entry.number}, {entry.name}", reason=reason, entry=entry)


def reinstate(entry: Entry, actor: Actor, *, replay: bool = False) -> None:
    """A match that it forfeited stays forfeited until the director corrects it."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if not entry.withdrawn_in:
            return
        _check_players_are_free(act, entry)
        entry.withdrawn_in, entry.is_disqualified = None, False
        entry.save(update_fields=["withdrawn_in", "is_disqualified"])
        entry.entrants.update(has_played_out=False)
        if entry.entrants.exists():
            _follow_field(act, entry, later=Later.REPLAY if replay else None)
        else:
            join_first_stage(act, [entry])
        act.record("reinstate", f"Reinstated {act.tournament.noun} {entry.number}, {entry.name}", entry=entry)


def _stages_played_out(entry: Entry) -> QuerySet[Entrant]:
    """Champions who go home are still champions, but a team that leaves before a cut gives up its place in it."""
    unfinished = matches_of_entry(entry.pk).exclude(status__in=OVER).values("stage")
    unstarted = Round.objects.filter(stage__tournament=entry.tournament_id, started_at=None).values("stage")
    is_over = Q(stage__feeds=None) & ~Q(stage__in=unfinished) & ~Q(stage__in=unstarted)
    return entry.entrants.filter(is_over | Q(stage__closed_at__isnull=False))


def _check_players_are_free(act: Act, entry: Entry) -> None:
    players = entry.members.values("player")
    elsewhere = act.tournament.entries.filter(withdrawn_in=None, members__player__in=players)
    if elsewhere.exists() or act.tournament.singles.filter(player__in=players).exists():
        raise Conflict("players_taken", f"A player of {entry.name} has another partner now, or is waiting for one.")


def _follow_field(act: Act, entry: Entry, later: Later | None) -> None:
    act.is_correction = True
    stages = list(Stage.objects.filter(entrants__entry=entry, closed_at=None))
    for stage in stages:
        if not stage.is_knockout:
            mend_draw(act, stage)
    settle(act, *(stage for stage in stages if stage.is_knockout), later=later)


def _accept_finished_games(act: Act, entry: Entry) -> list[Slot]:
    """Gives its side of each match that is still under way after that."""
    own = Slot.objects.filter(Q(entry=entry) | Q(partner=entry), match__called_at__isnull=False)
    under_way = list(own.exclude(match__status__in=OVER).select_related("match__stage"))
    for slot in under_way:
        accept_finished_games(slot.match)
        update_match(act, slot.match)
    return [slot for slot in under_way if slot.match.status not in OVER]


def _forfeit(act: Act, match: Match, content: Forfeit) -> None:
    counted = set(match.games.exclude(counted="").values_list("number", flat=True))
    sheet = Sheet.objects.create(
        id=uuid4(),
        match=match,
        sitting=match.sitting,
        game_number=next(number for number in range(1, match.best_of + 1) if number not in counted),
        content=write_content(content),
        verdict=Verdict.ACCEPTED,
        reason=WITHDREW,
        user=act.actor.user,
        revision=act.revision,
        received_at=act.now,
    )
    count(put_in_force(match, sheet, content), content, match.stage.rules, Counted.DESK)
    lower_flags(act, match.flags.all())
    update_match(act, match)
