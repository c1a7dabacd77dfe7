"""Who is here, resting or gone."""

from tournaments.models import Stage, Tournament
from tournaments.models.stages import Presence


def stage_for_absences(tournament: Tournament) -> Stage | None:
    """The one in play, or the first."""
    stages = list(tournament.stages.all())
    stage = next((each for each in stages if each.drawn_at and not each.closed_at), stages[0])
    return stage if stage.takes_absences and not (stage.closed_at or stage.ended_at) else None


def presences(stage: Stage) -> dict[int, str]:
    """By entry, for the next round. Where the event uses check-in, someone who has not come counts as gone."""
    tournament = stage.tournament
    found = {
        pk: Presence.HERE.value if checked_in or not tournament.uses_check_in else Presence.GONE.value
        for pk, checked_in in tournament.entries.filter(withdrawn_in=None).values_list("pk", "checked_in_at")
    }
    return found | {pk: said for pk, said in stage.attendances.values_list("entry", "presence") if pk in found}
