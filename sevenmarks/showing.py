"""Which standings, or which round, a page of the desk or the hall shows."""

from django.http import Http404

from sevenmarks.live import Context
from tournaments.models import AT_TABLE, Round, Tournament
from tournaments.queries.matches import match_views
from tournaments.queries.places import drawn_stages, stage_in_play
from tournaments.queries.standings.shared import shared_standings


def standings_shown(tournament: Tournament, key: str) -> Context:
    """A page that was open when its draw was taken back shows what is left, and so stays live."""
    if key and not tournament.stages.filter(key=key).exists():
        raise Http404
    stages = drawn_stages(tournament)
    stage = next((each for each in stages if each.key == key), None) or stage_in_play(stages)
    return {"stages": stages, "table": shared_standings(stage, tournament, exact=True).table if stage else None}


def round_shown(tournament: Tournament, key: str, number: int) -> Context:
    every = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    rounds = list(every.order_by("stage__position", "number"))
    in_play = set(tournament.matches.filter(status__in=AT_TABLE).values_list("round", flat=True))
    wanted = (
        [each for each in rounds if (each.stage.key, each.number) == (key, number)]
        or [each for each in rounds if each.pk in in_play]
        or [each for each in reversed(rounds) if each.started_at]
        or rounds
    )
    if not wanted:
        return {}
    shown = wanted[0]
    matches = [match for match in match_views(shown.matches.order_by("table__number", "number")) if match.teams]
    return {
        "stages": list(dict.fromkeys(each.stage for each in rounds)),
        "rounds": [each for each in rounds if each.stage == shown.stage],
        "round": shown,
        "matches": sorted(matches, key=lambda match: match.table is None),
    }
