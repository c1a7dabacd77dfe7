"""Which rows make up an event."""

from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

from django.apps import apps
from django.db.models import Field, Model, QuerySet

from players.models import Player, User
from tournaments.models import Finish, Invitation, Job, Membership, PrintedPiece, Prospects, Tournament

Column: TypeAlias = "Field[Any, Any]"
# Who may sign in, and what has been printed or e-mailed, belong to the server and not to the event.
# Finishes and prospects are worked out again.
LEFT_BEHIND = (Finish, Invitation, Job, Membership, PrintedPiece, Prospects)
PEOPLE = (Player, User)


@dataclass(frozen=True)
class EventTable:
    """`path` is the lookup from a row to its tournament."""

    model: type[Model]
    path: str

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    def rows_of(self, tournament: Tournament) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.path: tournament.pk}).order_by("pk")


def target_of(column: Column) -> type[Model] | None:
    return column.related_model if isinstance(column.related_model, type) else None


@cache
def event_tables() -> tuple[EventTable, ...]:
    """Every model that hangs from a tournament alone, each after those that it points to."""
    models = [model for model in apps.get_app_config("tournaments").get_models() if model not in LEFT_BEHIND]
    links = {
        model: [each for each in model._meta.concrete_fields if target_of(each) not in (None, model)]
        for model in models
    }
    paths: dict[type[Model] | None, str] = {Tournament: "pk"}
    tables = [EventTable(Tournament, "pk")]
    order = TopologicalSorter(
        {model: [target_of(each) for each in links[model]] for model in models if model is not Tournament}
    )
    for model in order.static_order():
        if model is None or model is Tournament or model not in models:
            continue
        needed = [each for each in links[model] if not each.null and target_of(each) not in PEOPLE]
        if needed and all(target_of(each) in paths for each in needed):
            paths[model] = min((f"{each.name}__{paths[target_of(each)]}" for each in needed), key=len)
            tables.append(EventTable(model, paths[model]))
    return tuple(tables)


@cache
def columns_of(model: type[Model]) -> dict[str, Column]:
    """Without links to what stays behind, such as the club."""
    carried = (None, *PEOPLE, *(table.model for table in event_tables()))
    return {each.name: each for each in model._meta.concrete_fields if target_of(each) in carried}
