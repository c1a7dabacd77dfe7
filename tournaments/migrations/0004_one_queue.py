from typing import Any

from django.db import migrations, models
from django.utils import timezone


def queue_emails_as_jobs(apps: Any, editor: Any) -> None:
    job = apps.get_model("tournaments", "Job")
    job.objects.bulk_create(
        job(
            task="link-email",
            tournament_id=email.entry.tournament_id,
            entry_id=email.entry_id,
            player_id=email.player_id,
            content={"hall_address": email.hall_address},
            status="done" if email.status == "sent" else email.status,
            attempts=email.attempts,
            due_at=email.due_at,
            error=email.error,
        )
        for email in apps.get_model("tournaments", "LinkEmail").objects.select_related("entry")
    )
    # PostgreSQL alters no table that has checks pending.
    editor.connection.check_constraints(table_names=[job._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial"), ("tournaments", "0003_fill_counts_and_names")]

    operations = [
        migrations.AddField(
            "job",
            "task",
            models.CharField(
                choices=[("document", "Document"), ("link-email", "Link Email")], default="document", max_length=20
            ),
        ),
        migrations.AddField(
            "job", "entry", models.ForeignKey("tournaments.entry", models.CASCADE, null=True, related_name="+")
        ),
        migrations.AddField(
            "job", "player", models.ForeignKey("players.player", models.CASCADE, null=True, related_name="+")
        ),
        migrations.AddField("job", "due_at", models.DateTimeField(default=timezone.now)),
        migrations.AlterField("job", "asked_at", models.DateTimeField(default=timezone.now)),
        migrations.AlterField("job", "seen_at", models.DateTimeField(default=timezone.now)),
        migrations.AlterField("job", "page_count", models.PositiveIntegerField(default=0)),
        # The next step rebuilds the table on SQLite, and its large columns must still come last.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(migrations.RemoveField("job", name) for name in ("pieces", "content", "file")),
                migrations.AddField("job", "pieces", models.JSONField(default=dict)),
                migrations.AddField("job", "content", models.JSONField(null=True)),
                migrations.AddField("job", "file", models.BinaryField(null=True, default=None)),
            ]
        ),
        migrations.AlterField("job", "file", models.BinaryField(null=True)),
        migrations.RunPython(queue_emails_as_jobs),
        migrations.DeleteModel("LinkEmail"),
    ]
