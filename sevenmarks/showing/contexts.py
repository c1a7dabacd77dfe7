"""Which standings, or which round, a page of the desk or the hall shows."""

from django.http import Http404

from sevenmarks.web.live import Context
from tournaments.models import Tournament
from tournaments.queries.places import drawn_stages, stage_in_play
from tournaments.queries.rounds import matches_by_table, round_in_play, rounds_of
from tournaments.queries.standings.shared import current_standings


def standings_shown(tournament: Tournament, key: str) -> Context:
    """A page that was open when its draw was taken back shows what is left, and so stays live."""
    if key and not tournament.stages.filter(key=key).exists():
        raise Http404
    stages = drawn_stages(tournament)
    stage = next((each for each in stages if each.key == key), None) or stage_in_play(stages)
    return {"stages": stages, "table": current_standings(stage, tournament) if stage else None}


def round_shown(tournament: Tournament, key: str, number: int) -> Context:
    rounds = rounds_of(tournament)
    if not rounds:
        return {}
    wanted = (each for each in rounds if (each.stage.key, each.number) == (key, number))
    shown = next(wanted, None) or round_in_play(tournament, rounds)
    return {
        "stages": list(dict.fromkeys(each.stage for each in rounds)),
        "rounds": [each for each in rounds if each.stage == shown.stage],
        "round": shown,
        "matches": matches_by_table(shown),
    }
