"""Every page and API read on PostgreSQL, with ten finished events stored and then with 10,000.

The others belong to 999 more clubs, ten each, and are copies of one event of eight teams that was played hand by hand.
Pages are drawn in this process, so none comes from the page cache. Exits with 1 if any takes over twice as long.
"""

import os
import sys
import time
from random import Random
from statistics import median

import django

from tests.benchmarks.load import misses, report
from tests.support.postgresql import PostgreSql, url_at
from tests.support.server import free_port

EVENTS, EVENTS_A_CLUB, TEAMS, RUNS = 10_000, 10, 8, 15


def copy_event(first, copies):
    """In SQL. Each club has its own copy of the players, and every other id is new for each event."""
    from django.db import connection
    from django.db.models import UUIDField

    from players.models import Club, Player
    from tournaments.archive.tables import event_tables, target_of
    from tournaments.models import Finish

    of_the_club = {Club: Club.objects.filter(pk=first.club_id), Player: Player.objects.filter(club=first.club_id)}
    of_the_event = {table.model: table.rows_of(first) for table in event_tables()} | {Finish: first.finishes.all()}

    def copied(field):
        column, target = f'"{field.column}"', field.model if field.primary_key else target_of(field)
        copy = f"(n / {EVENTS_A_CLUB} + 1)" if {target, field.model} & set(of_the_club) else "(n + 1)"
        is_moved = target in of_the_club or target in of_the_event
        if isinstance(getattr(field, "target_field", field), UUIDField) and (is_moved or field.unique):
            return f"md5({column}::text || {copy})::uuid"
        if is_moved:
            return f"{column} + {copy} * 10000"
        if field.name == "sort_key":
            # Or every player would have a thousand namesakes.
            return f"left(md5(n::text), 6) || {column}"
        if field.name == "created_at":
            return f"{column} - n * interval '1 hour'"
        if field.name == "code":
            return f"to_hex(n * {TEAMS} + number)"
        return f"left(md5({column} || n), {field.max_length})" if field.unique else column

    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        for model, rows in (of_the_club | of_the_event).items():
            fields, step = model._meta.concrete_fields, EVENTS_A_CLUB if model in of_the_club else 1
            table, columns = model._meta.db_table, ", ".join(f'"{each.column}"' for each in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(copied, fields))} "
                f"FROM generate_series(%s, %s, %s) n, {table} "
                f"WHERE {model._meta.pk.column} = ANY(%s) ORDER BY n",
                [copies.start, copies.stop - 1, step, list(rows.values_list("pk", flat=True))],
            )
        cursor.execute("SET session_replication_role = DEFAULT")
        cursor.execute("VACUUM ANALYZE")


def a_club_in_play():
    from rest_framework.authtoken.models import Token

    from players.models import User
    from tests.support.clients import Api
    from tests.support.club import Club
    from tournaments.actions.accounts import ensure_organiser

    ensure_organiser("outsider")
    director = Api(f"Token {Token.objects.create(user=ensure_organiser('director')).key}")
    club = Club(director)
    director.post(f"{club.event.path}/", {"public": True}, "PATCH")
    director.post(f"/seasons/{club.known['season_id']}/", {"public": True, "events": [club.event.slug]}, "PATCH")
    User.objects.filter(username="director").update(is_superuser=True)
    return club


def a_finished_event():
    from sevenmarks.samples.teams import sample_teams
    from tests.benchmarks.big_club import play_championship
    from tournaments.actions.accounts import ensure_organiser
    from tournaments.actors import Actor
    from tournaments.queries.access import home_club

    user = ensure_organiser("elder")
    return play_championship(home_club(user), sample_teams(TEAMS, Random(1)), Actor(user), Random(1))


def visits(club, finished):
    """The club's own director at every address, and a stranger at those that look across clubs."""
    from tests.sevenmarks.test_query_counts import ALL_DAY
    from tests.support import routes

    for path in ALL_DAY:
        address = club.address_with_secret(path.replace("games/<number>", "games/1"))
        address += "?q=an" * path.endswith(("search/", "suggestions/", "players/", "careers/"))
        yield path, club.visitors[routes.TEAM if path.endswith("/phone/") else routes.OWNER], address
    player = finished.finishes.first().player_id
    public = ["/", "/api/v1/tournaments/", "/api/v1/careers/", f"/clubs/{finished.club_id}/", f"/players/{player}/"]
    for address in (*public, f"/e/{finished.slug}/", f"/e/{finished.slug}/statistics/"):
        yield f"a stranger at {address}", club.visitors[routes.STRANGER], address


def milliseconds(visitor, address):
    began = time.perf_counter()
    status = visitor.get(address).status_code
    return 1000 * (time.perf_counter() - began) if status == 200 else None


def timed(pages):
    """Against a page that reads nothing, timed in turn with each, since the machine's own speed drifts."""
    found = {}
    for name, visitor, address in pages:
        if milliseconds(visitor, address):
            runs = [(milliseconds(visitor, address), milliseconds(visitor, "/learn/")) for _ in range(RUNS)]
            found[name] = median(own for own, _ in runs), median(own / plain for own, plain in runs)
    return found


def measure():
    from django.core.management import call_command

    from tournaments.models import Hand, Tournament

    call_command("migrate", verbosity=0)
    club, finished = a_club_in_play(), a_finished_event()
    pages = list(visits(club, finished))
    copy_event(finished, range(EVENTS_A_CLUB - 1))
    few = timed(pages)
    copy_event(finished, range(EVENTS_A_CLUB, EVENTS))
    many = timed(pages)
    print(f"{Tournament.objects.filter(status='finished').count():,} events, {Hand.objects.count():,} hands")
    ratios = {name: many[name][1] / few[name][1] for name in few}
    report(f"The median of {len(ratios)} pages", median(ratios.values()), "×")
    for name in sorted(ratios, key=ratios.get, reverse=True)[:15]:
        report(f"{name[-45:]}: {few[name][0]:.0f} then {many[name][0]:.0f} ms", ratios[name], "×", most=2)


if __name__ == "__main__":
    with PostgreSql(free_port(), {"fsync": "off", "max_wal_size": "8GB"}) as database:
        os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings")
        from dj_database_url import parse
        from django.conf import settings

        settings.DATABASES = {"default": parse(url_at(database.port), conn_max_age=None)}
        django.setup()
        measure()
    sys.exit(bool(misses))
