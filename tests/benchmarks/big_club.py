"""A club with years of play: one championship played hand by hand, and copies of it with the players dealt afresh."""

from random import Random
from uuid import UUID, uuid4

from django.db import transaction

from players.models import Player
from players.roster import find_or_add
from scoring.hands import Trump
from scoring.notation import read_rules, write_content
from scoring.sheets import HandByHand
from scoring.simulation import plausible_game
from sevenmarks.samples.teams import sample_teams
from tournaments.actions.accounts import ensure_organiser
from tournaments.actions.advancing import advance
from tournaments.actions.entries import import_entries
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actions.finishing import record_finishes
from tournaments.actions.rows import insert_rows
from tournaments.actions.seasons import save_season
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.actors import Actor
from tournaments.archive.tables import event_tables, target_of
from tournaments.formats.presets import PRESETS
from tournaments.formats.stages import read_stages
from tournaments.keys import new_key
from tournaments.models import Change, Entry, Hand, Location, Season, Tournament
from tournaments.queries.access import home_club

ROSTER = 1000
TRUMPS = list(map(str, Trump))
IDS_A_COPY = 100_000


def build_club(events, teams):
    """Gives the first event, a season of them all, and the player who won every one and so has the longest career."""
    random, user = Random(42), ensure_organiser("director")
    club, everyone = home_club(user), sample_teams(ROSTER // 2, random)
    with transaction.atomic():
        first = play_championship(club, everyone[:teams], Actor(user), random)
        find_or_add(club.pk, [person for team in everyone[teams:] for person in team.players])
        champion = first.finishes.filter(place=1).first().player
        others = list(Player.objects.exclude(pk=champion.pk).values_list("pk", flat=True))
        rows = {
            table.model: list(table.rows_of(first).values()) for table in event_tables() if table.model is not Change
        }
        for copy in range(1, events):
            players = dict(zip(others, random.sample(others, len(others)), strict=True))
            _copy(rows, copy, {**players, champion.pk: champion.pk}, random)
        for event in Tournament.objects.all():
            record_finishes(event)
    slugs = list(Tournament.objects.values_list("slug", flat=True))
    points = {"place_points": [20, 15, 12, 10, *[6] * 4, *[3] * 8], "attendance_points": 1, "best_events": 10}
    return first, save_season(Season(club=club), {"name": "All time", "events": slugs, **points}), champion


def play_championship(club, teams, desk, random):
    preset = PRESETS["hallettsville"]
    stages = read_stages(preset.stages, read_rules(preset.rules))
    event = create_tournament(club, NewTournament("Sample Championship", stages, seed=42), desk)
    import_entries(event, teams, desk)
    while Tournament.objects.get(pk=event.pk).status != "finished":
        called = list(event.matches.filter(location=Location.TABLE).order_by("stage__position", "number"))
        for match in called:
            hands = write_content(HandByHand(plausible_game(random, match.rules)))
            submit_sheet(match, Offer(uuid4(), match.games.count() + 1, hands), desk)
        if not called:
            advance(event, desk, draw_lots=True)
    return event


def _copy(rows, copy, players, random):
    """Trumps and bidders are drawn again, so that a career has as many kinds of hand as a real one."""

    def moved(field, value):
        target = field.model if field.primary_key else target_of(field)
        if value is None:
            return None
        if target is Player:
            return players[value]
        if target in rows or (field.unique and isinstance(value, UUID)):
            return UUID(int=value.int ^ copy) if isinstance(value, UUID) else value + copy * IDS_A_COPY
        return new_key()[: field.max_length] if field.unique and field.name == "key" else value

    for model, originals in rows.items():
        fields = model._meta.concrete_fields
        copies = [{each.attname: moved(each, row[each.attname]) for each in fields} for row in originals]
        for each in copies:
            if model is Tournament:
                each |= {"slug": f"{each['slug']}-{copy + 1}", "name": f"{each['name']} {copy + 1}"}
            elif model is Entry:
                each["code"] = f"{copy:02}{each['number']:04}"
            elif model is Hand and each["trump"]:
                each |= {"trump": random.choice(TRUMPS), "seat": each["seat"] ^ random.choice((0, 2))}
        insert_rows(model, copies)
