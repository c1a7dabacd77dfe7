"""Making the data folder ready."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def upgrade_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)


def collect_static_files() -> None:
    """Old hashed files are left in place, for phones that still hold a page from before an upgrade."""
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["rest_framework"])
