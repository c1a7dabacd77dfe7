from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from players.names import sort_key


def fill_sort_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    roster = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    players = list(roster.all())
    for player in players:
        player.sort_key = sort_key(player.name)
    # An upsert, because `bulk_update` takes seconds over a few thousand rows.
    roster.bulk_create(
        players, batch_size=1000, update_conflicts=True, unique_fields=["id"], update_fields=["sort_key"]
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.AddField(model_name="player", name="sort_key", field=models.TextField(default="")),
        migrations.RunPython(fill_sort_keys, migrations.RunPython.noop),
    ]
