import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_no_place_without_coming")]
    operations = [
        migrations.CreateModel(
            name="Break",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "state",
                    models.CharField(
                        choices=[("planned", "Planned"), ("under-way", "Under Way"), ("over", "Over")],
                        db_index=True,
                        default="planned",
                        max_length=9,
                    ),
                ),
            ],
            options={
                "ordering": ["starts_at"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="only_a_finished_game_is_accepted",
        ),
        migrations.AddField(
            model_name="game",
            name="is_level",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="games_played",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="location",
            field=models.CharField(
                choices=[("waiting", "Waiting"), ("table", "Table"), ("left", "Left")], default="waiting", max_length=7
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="paused_seconds",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="progress",
            field=models.CharField(
                choices=[
                    ("unscored", "Unscored"),
                    ("playing", "Playing"),
                    ("unconfirmed", "Unconfirmed"),
                    ("disputed", "Disputed"),
                    ("done", "Done"),
                    ("bye", "Bye"),
                    ("void", "Void"),
                    ("called-off", "Called Off"),
                ],
                default="unscored",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="was_moved_on_to",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="stage",
            name="extra_seconds",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="about",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="own_rules",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="venue",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("accepted_by", ""),
                    models.Q(("winner", ""), _negated=True),
                    ("is_level", True),
                    ("is_forfeit", True),
                    _connector="OR",
                ),
                name="only_a_finished_game_is_accepted",
            ),
        ),
        migrations.AddField(
            model_name="break",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="breaks", to="tournaments.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="break",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends_at__gte", models.F("starts_at"))), name="a_break_ends_later"
            ),
        ),
    ]
