from typing import Any

from django.db import migrations


def drop_finishes_of_teams_that_never_came(apps: Any, _: object) -> None:
    came: set[int | None] = set()
    forfeited: set[int | None] = set()
    games = apps.get_model("tournaments", "Game").objects.filter(counts=True, match__tournament__status="finished")
    for is_forfeit, winner, side, *entries in games.values_list(
        "is_forfeit", "winner", "match__slots__side", "match__slots__entry", "match__slots__partner"
    ).iterator():
        (forfeited if is_forfeit and winner != side else came).update(entries)
    for entry in forfeited - came - {None}:
        apps.get_model("tournaments", "Finish").objects.filter(entry=entry).delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_given_details")]
    operations = [migrations.RunPython(drop_finishes_of_teams_that_never_came, migrations.RunPython.noop)]
