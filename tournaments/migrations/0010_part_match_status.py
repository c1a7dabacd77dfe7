from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery


def part_status(apps: Any, _: object) -> None:
    matches, games = (apps.get_model("tournaments", name).objects for name in ("Match", "Game"))
    matches.filter(status__in=["ready", "playing", "unconfirmed", "disputed"]).update(location="table")
    matches.filter(status__in=["done", "bye", "void"]).update(location="left")
    matches.exclude(status__in=["waiting", "ready"]).update(progress=F("status"))
    matches.filter(status="waiting", pk__in=games.values("match")).update(progress="playing")
    counting = games.filter(counts=True).order_by()
    played = matches.filter(pk__in=counting.values("match")).exclude(
        pk__in=counting.filter(is_forfeit=True).values("match")
    )
    own = counting.filter(match=OuterRef("pk")).values("match").annotate(games=Count("pk"))
    played.update(games_played=Subquery(own.values("games")))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_real_rule_sheets")]
    operations = [migrations.RunPython(part_status, migrations.RunPython.noop)]
