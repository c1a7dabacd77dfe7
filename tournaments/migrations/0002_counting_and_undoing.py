import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(model_name="game", name="only_a_finished_game_counts"),
        migrations.RenameField(model_name="game", old_name="counted", new_name="accepted_by"),
        migrations.AddField(model_name="game", name="counts", field=models.BooleanField(default=False)),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(accepted_by="") | ~models.Q(winner="") | models.Q(is_forfeit=True),
                name="only_a_finished_game_is_accepted",
            ),
        ),
        migrations.AddField(model_name="entry", name="distinction", field=models.CharField(blank=True, max_length=326)),
        migrations.AddField(model_name="stage", name="ties_at_close", field=models.JSONField(default=list)),
        migrations.AddField(model_name="stage", name="keeps_first_ranking", field=models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Rearrangement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField()),
                ("circumstances", models.CharField(max_length=32)),
                ("replaced", models.JSONField()),
                ("rounds", models.JSONField()),
                ("tables", models.PositiveSmallIntegerField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rearrangements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={"ordering": ["revision"]},
        ),
    ]
