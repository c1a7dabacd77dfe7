"""People who arrive, rest and go home between rounds. Their records stand."""

from collections.abc import Mapping

from tournaments.actions.acting import Act, acting, locked
from tournaments.actions.advancing import advance
from tournaments.actions.late_changes import join_first_stage, mend_draw
from tournaments.actions.plans import add_round
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.settling import settle
from tournaments.actions.swapping import swap_teams
from tournaments.actors import Actor
from tournaments.formats.wording import listed
from tournaments.models import Entry, Location, Progress, Stage, Tournament
from tournaments.models.stages import Presence
from tournaments.queries.attendance import presences, stage_for_absences
from tournaments.queries.matches import matches_of_entry
from tournaments.refusals import Conflict

WORDS = {Presence.HERE: "Here", Presence.RESTING: "Resting", Presence.GONE: "Gone home"}


def set_presence(
    tournament: Tournament, wanted: Mapping[int, Presence], actor: Actor, *, at_once: bool = False
) -> None:
    """By entry id, from the next round on, or `at_once` from the one in play."""
    with acting(tournament.pk, actor) as act:
        if (stage := stage_for_absences(act.tournament)) is None:
            raise Conflict(
                "no_presence", "Only a mixer, a random draw or Swiss rounds in play can be sat out. Withdraw them."
            )
        now = presences(stage)
        if gone := next((it for it in act.tournament.entries.exclude(withdrawn_in=None) if it.pk in wanted), None):
            raise Conflict("withdrawn", f"{gone.shown_name} withdrew. Reinstate them first.")
        entries = [
            it
            for it in act.tournament.entries.order_by("number")
            if it.pk in wanted and (at_once or wanted[it.pk] != now.get(it.pk))
        ]
        if not entries:
            return
        from_round = stage.rounds.exclude(started_at=None).count() + (not at_once)
        _store(act, stage, {entry: wanted[entry.pk] for entry in entries}, from_round)
        groups = ((WORDS[each], [it.shown_name for it in entries if wanted[it.pk] == each]) for each in Presence)
        act.record("presence", ". ".join(f"{words}: {listed(names)}" for words, names in groups if names))


def _store(act: Act, stage: Stage, changed: Mapping[Entry, Presence], from_round: int) -> None:
    drawn, arrivals = set(stage.entrants.values_list("entry", flat=True)), []
    stage.attendances.filter(entry__in=changed, from_round__gte=from_round).delete()
    for entry, presence in changed.items():
        never_came = presence is Presence.GONE and act.tournament.uses_check_in and entry.pk not in drawn
        entry.checked_in_at = None if never_came else entry.checked_in_at or act.now
        entry.save(update_fields=["checked_in_at"])
        if not never_came:
            stage.attendances.create(entry=entry, from_round=from_round, presence=presence)
            arrivals += [entry] * (entry.pk not in drawn and not stage.source_id)
    if stage.drawn_at:
        join_first_stage(act, arrivals)
        forget_rearrangements(act)
        mend_draw(act, stage)
        settle(act)


def give_up_seat(leaver: Entry, sitter: Entry, presence: Presence, actor: Actor) -> None:
    """In mid-game, to someone who is sitting this round out. The game, and its result, are then theirs."""
    with locked(leaver.tournament):
        match = matches_of_entry(leaver.pk).filter(location=Location.TABLE).select_related("round").first()
        if match is None:
            raise Conflict("not_playing", f"{leaver.shown_name} is not at a table.")
        if not matches_of_entry(sitter.pk).filter(round=match.round, progress=Progress.BYE).exists():
            raise Conflict("not_sitting_out", f"{sitter.shown_name} is not sitting this round out.")
        swap_teams(match.round, leaver, sitter, actor, reason="Left in mid-game")
        # At once, or the leaver would have the sitter's bye, which may count as a win.
        set_presence(leaver.tournament, {leaver.pk: presence}, actor, at_once=True)


def keep_a_round_ahead(tournament: Tournament, after: int, actor: Actor) -> None:
    """Adds one if all that were planned have started. `after` is how many that was, so a second press adds none."""
    stage = tournament.stages.all()[0]
    if stage.drawn_at and not stage.rounds.filter(started_at=None).exists():
        add_round(tournament, actor, stage=stage, after=after)


def another_round(tournament: Tournament, after: int, actor: Actor) -> None:
    """Seat whoever is here. `after` is how many rounds had started, so a second press does nothing."""
    with locked(tournament):
        stage = tournament.stages.all()[0]
        if stage.rounds.exclude(started_at=None).count() != after:
            return
        keep_a_round_ahead(tournament, after, actor)
        here = sum(each == Presence.HERE for each in presences(Stage.objects.get(pk=stage.pk)).values())
        if here < stage.form.least_field:
            raise Conflict("too_few_teams", f"It takes {stage.form.least_field} to seat a table, and {here} are here.")
        advance(tournament, actor)
