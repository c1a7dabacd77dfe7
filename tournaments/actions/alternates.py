"""Bringing an alternate into a bracket."""

from tournaments.actions.absences import withdraw
from tournaments.actions.acting import Act, acting, locked
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.reseeding import replace_entrants
from tournaments.actions.resolving import Later
from tournaments.actions.seating import seat_players, unseat
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.models import Entry, Slot, Stage
from tournaments.queries.alternates import next_in_line, place_elsewhere, takes_alternates, why_not_alternate
from tournaments.queries.matches import slots_holding
from tournaments.queries.teams import name_in_full
from tournaments.queries.underway import has_played
from tournaments.refusals import Conflict


def bring_in_alternate(
    stage: Stage,
    out: Entry,
    actor: Actor,
    *,
    alternate: Entry | None = None,
    gone_home: bool = False,
    replay: bool = False,
    reason: str = "",
) -> None:
    """The two change places, so the other way round undoes it. A team that has `gone_home` is withdrawn too."""
    with locked(stage.tournament):
        with acting(stage.tournament_id, actor) as act:
            stage = Stage.objects.get(pk=stage.pk)
            alternate = _checked(stage, out, alternate)
            moves = {stage: (out, alternate)}
            if elsewhere := place_elsewhere(alternate, stage):
                moves[elsewhere.stage] = alternate, out
            forget_rearrangements(act)
            act.is_reinstating = act.is_correction = True
            for each, (leaver, comer) in moves.items():
                _hand_over(act, each, leaver, comer)
            later = Later.REPLAY if replay else None
            settle(act, *moves, later=later)
            summary = f"Brought {name_in_full(alternate)}, into {stage.lower_name} for {name_in_full(out)}"
            act.record("alternate", summary, reason=reason, entry=out)
        if gone_home:
            withdraw(out, actor, reason)


def _checked(stage: Stage, out: Entry, alternate: Entry | None) -> Entry:
    if not takes_alternates(stage):
        raise Conflict("no_alternates", f"{stage.name} is not a seeded bracket in play, so it takes no alternate.")
    if not out.entrants.filter(stage=stage).exists():
        raise Conflict("not_in_stage", f"{out.shown_name} are not in {stage.lower_name}.")
    if has_played(out, stage) or any(has_played(out, each) for each in stage.losers_brackets):
        raise Conflict("has_played", f"{out.shown_name} have played in {stage.lower_name}. Withdraw them instead.")
    if alternate is None and (alternate := next_in_line(stage)) is None:
        raise Conflict("no_alternate", "Everyone who was left out has withdrawn, or has played on elsewhere.")
    if why := why_not_alternate(Entry.objects.get(pk=alternate.pk), stage):
        raise Conflict("no_alternate", why)
    return alternate


def _hand_over(act: Act, stage: Stage, leaver: Entry, comer: Entry) -> None:
    """A match that the leaver was given by forfeit stands. Any other starts afresh."""
    begun = slots_holding([leaver]).filter(match__stage=stage, match__called_at__isnull=False)
    for slot in begun.select_related("match"):
        if slot.match.winner == slot.side:
            Slot.objects.filter(pk=slot.pk).update(**{"entry" if slot.entry_id == leaver.pk else "partner": comer})
            slot.match.seats.update(is_vacated=True)
            seat_players([slot.match])
        else:
            unseat(act, slot.match)
    stage.matches.filter(pk__in=slots_holding([leaver, comer]).values("match")).update(version=act.revision)
    for split in (stage.splitting, stage.split_basis.get("teams", [])):
        split[:] = (comer.number if each == leaver.number else each for each in split)
    stage.save(update_fields=["splitting", "split_basis"])
    replace_entrants(act, stage, {leaver.pk: comer.pk}, Later.REPLAY)
