"""Telling a restored database from the one that it replaced, whose revisions it will count through again."""

import secrets
import threading
from hashlib import blake2b

from django.db import connection

# SQLite is restored only with the server stopped.
_THIS_RUN = secrets.token_hex(4)
# Restoring PostgreSQL either starts it again or makes its tables anew.
IDENTITY = "SELECT extract(epoch FROM pg_postmaster_start_time()), 'tournaments_tournament'::regclass::oid"
_asked = threading.local()


def database_life() -> str:
    """It goes into every ETag, and is the same on every node."""
    if connection.vendor == "sqlite":
        return _THIS_RUN
    connection.ensure_connection()
    if getattr(_asked, "through", None) is not connection.connection:
        with connection.wrap_database_errors:
            identity = connection.connection.execute(IDENTITY).fetchone()
        _asked.life, _asked.through = blake2b(repr(identity).encode(), digest_size=4).hexdigest(), connection.connection
    return str(_asked.life)
