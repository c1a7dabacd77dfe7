"""Our own SQL gives what the ORM would."""

import pytest
from django.db.models import Model

from players.models import User
from tests.support.events import A, B, Event, rounds, sheet
from tournaments import replacements
from tournaments.models import (
    Entry,
    Flag,
    Game,
    Job,
    JobStatus,
    Match,
    Member,
    Membership,
    Round,
    Slot,
    Stage,
    Task,
    Tournament,
)
from tournaments.queries import often
from tournaments.queries.matches import in_playing_order, matches_of_entry
from tournaments.queries.sql import Lookup

pytestmark = pytest.mark.both_databases


@pytest.fixture
def match(director):
    """In dispute, after the cut, in an event with a bye and a withdrawal."""
    event = Event(director, teams=5, stages=rounds(1, cut=4)).play_rounds(1).advance()
    event.withdraw(event.order()[-1])
    match, first = event.ready()[0], sheet(hands=[A], device="mine")
    ours, theirs = event.phones(match)
    event.submit(match, first, ours)
    event.submit(match, sheet(first["id"], hands=[A, A], device="mine"), ours)
    event.submit(match, sheet(hands=[B], device="theirs"), theirs)
    return Match.objects.get(pk=match["id"])


def state(row, related=()):
    if not isinstance(row, Model):
        return row
    values = [(type(value), value) for value in (getattr(row, field.attname) for field in row._meta.concrete_fields)]
    return values, (row._state.db, row._state.adding), [state(getattr(row, name)) for name in related]


def test_every_lookup_gives_the_models_that_the_orm_does(match, django_assert_num_queries):
    ids, entry = list(Match.objects.values_list("pk", flat=True)), match.slots.first().entry
    first, second, _ = match.sheets.all()
    expected = {
        often.tournament: ([match.tournament_id], Tournament.objects.all()),
        often.tournament_with_slug: ([match.tournament.slug], Tournament.objects.all()),
        often.entry_with_key: ([entry.key], [entry]),
        often.match_with_key: ([match.key], [match]),
        often.match_in_event: ([match.pk], [match]),
        often.match_in_round: ([match.pk], [match]),
        often.matches_at_tables: ([ids], Match.objects.all()),
        often.matches_to_come: ([match.stage_id], match.stage.matches.exclude(location="left")),
        often.stages: ([[match.stage_id]], [match.stage]),
        often.rounds: ([list(Round.objects.values_list("pk", flat=True))], Round.objects.all()),
        often.slots: ([ids], Slot.objects.all()),
        often.games: ([ids], Game.objects.all()),
        often.raised_flags: ([ids], Flag.objects.all()),
        often.sheet: ([first.pk], [first]),
        often.sheets_of_game: ([match.pk, 1, 1], match.sheets.all()),
        often.accepted_from: ([match.pk, first.pk], [second]),
        often.last_stage_of: ([entry.pk], Stage.objects.filter(key="championship")),
    }
    assert set(expected) == {each for each in vars(often).values() if isinstance(each, Lookup)}
    for lookup, (arguments, rows) in expected.items():
        with django_assert_num_queries(1):
            found = {row.pk: state(row, lookup.related) for row in lookup(*arguments)}
        assert found == {row.pk: state(row, lookup.related) for row in rows} != {}, lookup.sql


def test_the_plain_rows_are_the_orms_too(match):
    for entry in Entry.objects.all():
        own = in_playing_order(matches_of_entry(entry.pk)).values_list("pk", "version", "progress")
        assert often.versions_of_entrys_matches(entry.pk) == list(own)
    assert often.sheets_heard([match.pk], "mine") == {match.pk: 2}
    changed = match.slots.values_list("match__version", "match", "entry", "partner")
    assert set(often.slots_changed_since(match.tournament_id, match.version - 1)) == set(changed)
    names = ["", "__number", "__name", "__withdrawn_in", "__is_disqualified", "__fixed_table", "__distinction"]
    members = Member.objects.order_by("entry__number", "position")
    rows = list(members.values_list(*(f"entry{name}" for name in names), "player__name", "player__hometown"))
    assert (often.members(match.tournament_id), often.members(0, [rows[0][0]])) == (rows, rows[:2])


def test_roles_are_those_in_the_event_and_in_its_club(match, outsider):
    event, owner, guest = match.tournament, User.objects.get(username="director"), User.objects.get(username="outsider")
    elsewhere = Tournament.objects.create(club=event.club, name="Fall Open", slug="fall-open")
    Membership.objects.create(user=guest, club=event.club, tournament=elsewhere, role="volunteer")
    held = [often.roles(user.pk, each) for user in (owner, guest) for each in (event, elsewhere)]
    assert held == [{"owner"}, {"owner"}, set(), {"volunteer"}]


@pytest.mark.parametrize("status", JobStatus)
def test_only_a_queued_job_of_that_task_counts_as_queued(db, status):
    Job.objects.create(task=Task.DOCUMENT, status=status)
    assert (often.has_queued("document"), often.has_queued("prospects")) == (status == "queued", False)


def test_arguments_stay_values(match):
    assert (often.slots([]), often.entry_with_key("' OR '1'='1"), often.entry_with_key("{}%s")) == ([], [], [])


def test_an_event_that_is_read_is_watched_for_being_replaced(match):
    with replacements.watching():
        often.match_in_event(match.pk)
        assert replacements.watched() == {match.tournament_id: 0}
