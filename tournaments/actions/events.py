"""Creating a tournament, and changing how it is set up."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from django.utils.text import slugify

from players.models import Club
from scoring.notation import read_rules, write_rules
from scoring.notation.rules import write_differences
from scoring.rules import Rules
from tournaments.actions.acting import acting
from tournaments.actions.plans import store_stages
from tournaments.actions.rearranging import rearranging
from tournaments.actions.rule_changes import change_rules
from tournaments.actions.settling import settle
from tournaments.actions.tables import fit_tables
from tournaments.actors import Actor
from tournaments.formats.stages import StagePlan
from tournaments.models import Tournament
from tournaments.models.events import DEFAULT_TIME_ZONE
from tournaments.turns import writing

SETTING_NAMES = {
    "name": "the name",
    "venue": "the venue",
    "starts_at": "the starting time",
    "about": "the description",
    "own_rules": "the event’s own rules",
    "time_zone": "the time zone",
    "is_public": "who can follow",
    "table_count": "the number of tables",
    "needs_acceptance": "whether opponents accept scores",
    "uses_check_in": "who must check in",
    "shows_prospects": "whether teams see what they need",
    "hall_address": "the hall’s address",
    "is_put_away": "whether it is put away",
}
# These would hide routes of their own.
RESERVED_SLUGS = {"blank", "club", "demo", "first", "host", "password", "import", "join", "new", "sign-in", "sign-out"}


@dataclass(frozen=True)
class NewTournament:
    name: str
    stages: Sequence[StagePlan]
    time_zone: str = DEFAULT_TIME_ZONE
    is_public: bool = True
    is_practice: bool = False
    table_count: int | None = None
    needs_acceptance: bool = True
    uses_check_in: bool = False
    shows_prospects: bool = True
    seed: int | None = None
    venue: str = ""
    about: str = ""
    own_rules: str = ""
    starts_at: datetime | None = None


def create_tournament(club: Club, new: NewTournament, actor: Actor) -> Tournament:
    with writing():
        settings = {name: value for name, value in vars(new).items() if name not in ("stages", "seed")}
        tournament = Tournament.objects.create(club=club, slug=free_slug(new.name), **settings)
        with acting(tournament.pk, actor) as act:
            store_stages(tournament, new.stages, secrets.randbits(62) if new.seed is None else new.seed)
            fit_tables(act)
            act.record("create", f"Created {new.name}")
    return act.tournament


def change_settings(
    tournament: Tournament, settings: Mapping[str, Any], actor: Actor, rules: Rules | None = None
) -> None:
    """`settings` holds any of `SETTING_NAMES`. A stage keeps those `rules` in which it differs from the first."""
    with acting(tournament.pk, actor) as act:
        after = {name: settings[name] for name in SETTING_NAMES if name in settings}
        after = {name: value for name, value in after.items() if value != getattr(act.tournament, name)}
        before = {name: getattr(act.tournament, name) for name in after}
        changed = [SETTING_NAMES[name] for name in after]
        if "table_count" in after:
            with rearranging(act):
                act.tournament.table_count = after["table_count"]
                fit_tables(act)
                settle(act)
        for name, value in after.items():
            setattr(act.tournament, name, value)
        act.tournament.save(update_fields=list(after))
        if rules and rules != (current := act.tournament.stages.all()[0].agreed_rules):
            for stage in act.tournament.stages.all():
                change_rules(act, stage, read_rules(write_differences(stage.agreed_rules, current), over=rules))
            before["rules"], after["rules"] = write_rules(current), write_rules(rules)
            changed.append("the house rules")
        if "starts_at" in after:
            before["starts_at"], after["starts_at"] = (
                each["starts_at"] and each["starts_at"].isoformat() for each in (before, after)
            )
        if changed:
            act.record("settings", f"Changed {', '.join(changed)}", before=before, after=after)


def prove_address(tournament: Tournament, address: str) -> None:
    """A phone has opened this address. It becomes the hall's own, unless the director has set one."""
    with acting(tournament.pk, Actor()) as act:
        if act.tournament.proven_address != address:
            act.tournament.proven_address, act.tournament.hall_address = address, act.tournament.hall_address or address
            act.tournament.save(update_fields=["proven_address", "hall_address"])
            act.record("address", f"A phone reached {address}")


def free_slug(name: str) -> str:
    stem = slugify(name)[:60].strip("-_") or "tournament"
    taken = RESERVED_SLUGS | set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)
