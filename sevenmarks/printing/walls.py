"""What the lists and brackets on the wall say, to tell when a change has outdated them."""

from collections.abc import Iterable

from sevenmarks.printing.orders import Facts
from tournaments.formats.resolver import Presence
from tournaments.models import Round, Stage
from tournaments.queries.matches import MatchView


def pairings_subject(in_round: Round) -> str:
    return f"pairings/{in_round.pk}"


def stage_subject(stage: Stage) -> str:
    """Its wall list, or its bracket."""
    return f"stage/{stage.pk}"


def wall_facts(matches: Iterable[MatchView]) -> Facts:
    """Each side and table that is known. A line that was left blank to be written on cannot go out of date."""
    facts = {}
    for match in matches:
        name = f"{match.round.name.lower()}/{match.number}"
        for side, seated in zip("ab", match.sides, strict=True):
            if seated.presence is not Presence.UNKNOWN:
                facts[f"{name}{side}"] = " ".join(str(team.number) for team in seated.teams) or "nobody"
        if not match.stage.is_knockout and (match.table or match.is_walkover):
            facts[f"{name} table"] = str(match.table)
    return facts
