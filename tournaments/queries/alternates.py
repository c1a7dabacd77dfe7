"""Who could take a place in a bracket, and who could give one up."""

from tournaments.models import Entrant, Entry, Stage
from tournaments.queries.steps_back import with_play
from tournaments.queries.underway import has_played


def takes_alternates(stage: Stage) -> bool:
    return bool(stage.is_bracket and stage.drawn_at and not (stage.is_for_losers or stage.closed_at or stage.ended_at))


def place_elsewhere(entry: Entry, stage: Stage) -> Entrant | None:
    """In another part that the same cut seeded."""
    return entry.entrants.filter(stage__source=stage.source_id).exclude(stage=stage).first() if stage.source else None


def why_not_alternate(entry: Entry, stage: Stage) -> str:
    if entry.entrants.filter(stage=stage).exists():
        return f"{entry.shown_name} are in {stage.lower_name} already."
    if entry.withdrawn_in:
        return f"{entry.shown_name} have withdrawn. Reinstate them first."
    if stage.source and not entry.entrants.filter(stage=stage.source).exists():
        return f"{entry.shown_name} did not play in {stage.source.lower_name}."
    other = place_elsewhere(entry, stage)
    if other and has_played(entry, other.stage):
        return f"{entry.shown_name} have played in {other.stage.lower_name}."
    if other and not (takes_alternates(other.stage) or not with_play(other.stage.matches.all()).exists()):
        return f"{entry.shown_name} are in {other.stage.lower_name}, which has begun."
    return ""


def next_in_line(stage: Stage) -> Entry | None:
    """The best that was left out, and is neither in a higher part nor going home."""
    if stage.source:
        ranked = list(stage.source.entrants.order_by("closing_rank").select_related("entry"))
        inside = set(stage.entrants.values_list("entry", flat=True))
        best = next((at for at, each in enumerate(ranked) if each.entry_id in inside), 0)
        higher = [each for each in stage.source.feeds.all() if each.first_rank < stage.first_rank]
        placed = inside | set(Entrant.objects.filter(stage__in=higher).values_list("entry", flat=True))
        waiting = [each.entry for each in ranked[best:] if each.entry_id not in placed and not each.is_leaving]
    else:
        waiting = sorted(
            stage.tournament.entries.filter(entrants=None), key=lambda it: (not it.seed, it.seed, it.number)
        )
    return next((entry for entry in waiting if not why_not_alternate(entry, stage)), None)
