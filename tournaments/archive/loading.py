"""Turning a file's rows into this server's, under ids of its own. A row can point only at others in the file."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any
from uuid import UUID

from django.db.models import AutoField, BinaryField, IntegerField, Model
from django.db.models.functions import Coalesce

from players import roster
from players.models import Club, Erasure, Player, User
from players.people import Person
from tournaments.archive.reading import Batch, damaged, too_new
from tournaments.archive.tables import Column, columns_of, event_tables, target_of
from tournaments.models import Tournament

PEOPLE_TABLES = ("user", "player")
STAND_IN = " (elsewhere)"


def _person(row: dict[str, Any], erased: set[UUID]) -> Person:
    uuid = UUID(row["uuid"])
    phone, email = ("", "") if uuid in erased else (row["phone"], row["email"])
    return Person(row.get("withheld_name") or row["name"], row["hometown"], phone, email, uuid=uuid)


class Loader:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.ids: dict[type[Model], dict[object, object]] = defaultdict(dict)
        # Players who were on the roster by name, and whom the file shows by initials.
        self.to_withhold: list[Player] = []
        self.models = {table.name: table.model for table in event_tables() if table.model is not Tournament}

    def load_people(self, batches: Sequence[Batch], roster_id: int) -> None:
        """A player who is on the roster already stays as the roster has them, with any corrections and erasures."""
        users, players = (
            [row for each in batches if each.table == name for row in each.rows] for name in PEOPLE_TABLES
        )
        self.ids[User] |= {row["id"]: self._account(row["username"]).pk for row in users}
        everyone = Player.with_merged.filter(club=roster_id)
        known = dict(everyone.values_list("uuid", Coalesce("merged_into", "pk", output_field=IntegerField())))
        found = {row["id"]: known[uuid] for row in players if (uuid := UUID(row["uuid"])) in known}
        others = [row for row in players if row["id"] not in found]
        erased = set(Erasure.objects.filter(club_id=roster_id).values_list("player_uuid", flat=True))
        enrolled = roster.find_or_add(
            roster_id, [_person(row, erased) for row in others], already_playing=found.values()
        )
        for row, player in zip(others, enrolled, strict=True):
            if row.get("withheld_name") and player.uuid == UUID(row["uuid"]):
                roster.show_by_initials(player, wanted=True)
        self.ids[Player] |= found | {row["id"]: player.pk for row, player in zip(others, enrolled, strict=True)}
        withheld = [self.ids[Player][row["id"]] for row in players if row.get("withheld_name")]
        self.to_withhold = list(Player.objects.filter(pk__in=withheld, withheld_name=""))

    def load(self, batch: Batch) -> None:
        model = self.models.get(batch.table)
        if model is None:
            raise too_new()
        # A stage points at an earlier stage, whose new id is known only once that is stored.
        points_at_itself = any(target_of(column) is model for column in columns_of(model).values())
        for rows in ([row] for row in batch.rows) if points_at_itself else [batch.rows]:
            made = model._default_manager.bulk_create([model(**self.values(model, row)) for row in rows])
            self.ids[model] |= {row[model._meta.pk.name]: each.pk for row, each in zip(rows, made, strict=True)}
            self._keep_stamps(model, rows, made)

    def values(self, model: type[Model], row: dict[str, Any]) -> dict[str, Any]:
        columns = columns_of(model)
        if not set(row) <= set(columns):
            raise too_new()
        given = ((columns[name], value) for name, value in row.items())
        return {each.attname: self._value(each, value) for each, value in given if not isinstance(each, AutoField)}

    def _value(self, column: Column, value: Any) -> object:
        if value is None:
            return None
        if target := target_of(column):
            if value not in self.ids[target]:
                raise damaged(f"it names a {target._meta.verbose_name} that it does not hold")
            return self.ids[target][value]
        if isinstance(column, BinaryField):
            return base64.b64decode(value, validate=True)
        # No stricter than storing it was: an address that a list gave wrongly must not make a backup useless.
        if column.choices and value != "" and value not in dict(column.flatchoices):
            raise ValueError(f"{value!r} is not a known {column.verbose_name}")
        return column.to_python(value)

    def _keep_stamps(self, model: type[Model], rows: list[dict[str, Any]], made: list[Model]) -> None:
        """Django overwrites a time of creation on the way in."""
        stamps = {name: each for name, each in columns_of(model).items() if getattr(each, "auto_now_add", False)}
        for name in stamps.keys() & rows[0].keys() if rows else ():
            for row, each in zip(rows, made, strict=True):
                setattr(each, name, self._value(stamps[name], row[name]))
            model._default_manager.bulk_update(made, [name])

    def _account(self, name: str) -> User:
        """Someone of that name in this club; otherwise a stand-in that nobody can sign in to, for history's sake."""
        name = name[:120]
        if member := User.objects.filter(username=name, memberships__club=self.club).first():
            return member
        name = f"{name.removesuffix(STAND_IN)}{STAND_IN}"
        stand_ins = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(each for each in stand_ins if not User.objects.filter(is_active=True, username=each).exists())
        return User.objects.filter(username=free).first() or User.objects.create_user(free, is_active=False)
