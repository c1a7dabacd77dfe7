from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_part_match_status")]
    operations = [
        migrations.RemoveConstraint(
            model_name="match",
            name="one_match_at_a_table",
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="a_live_match_was_called_to_a_table",
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="only_a_decided_match_has_a_winner",
        ),
        migrations.RemoveIndex(
            model_name="match",
            name="tournaments_tournam_6ddde2_idx",
        ),
        migrations.RemoveField(
            model_name="match",
            name="status",
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["tournament", "location"], name="tournaments_tournam_c6e064_idx"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("location", "table")), fields=("table",), name="one_match_at_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("location", "table"), ("needs_table", True), _negated=True),
                    models.Q(("called_at__isnull", False), ("table__isnull", False)),
                    _connector="OR",
                ),
                name="a_live_match_was_called_to_a_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("progress__in", ("done", "bye", "void", "called-off")), _negated=True),
                    ("location", "left"),
                    _connector="OR",
                ),
                name="a_match_that_is_over_holds_no_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("winner", ""), models.Q(("progress__in", ["done", "bye"]), _negated=True)),
                    models.Q(models.Q(("winner", ""), _negated=True), ("progress__in", ["done", "bye"])),
                    models.Q(("progress", "done"), ("total_a", models.F("total_b")), ("winner", "")),
                    _connector="OR",
                ),
                name="a_decided_match_is_won_or_level",
            ),
        ),
    ]
