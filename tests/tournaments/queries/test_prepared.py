import pytest

from tests.support.events import Event
from tournaments.models import Entry, Match, Slot
from tournaments.queries.prepared import LONGEST_LIST, prepared


def slots(match_ids, side):
    return Slot.objects.filter(match__in=match_ids, side=side, presence="here").select_related("match").order_by("pk")


@pytest.mark.parametrize("how_many", [0, 1, 3, LONGEST_LIST + 1])
def test_it_gives_what_the_orm_gives_for_each_new_argument(director, how_many):
    Event(director, teams=14).advance()
    ids, quick = list(Match.objects.values_list("pk", flat=True)), prepared(slots)
    for arguments in ((ids[:how_many], "a"), (ids[::-1][:how_many], "b"), (ids[:how_many], "a' OR '1'='1")):
        assert [(each.pk, each.match.called_at) for each in quick(*arguments)] == [
            (each.pk, each.match.called_at) for each in slots(*arguments)
        ]


def test_it_reads_afresh_every_time(director):
    event, numbered = Event(director, teams=1), prepared(lambda number: Entry.objects.filter(number=number))
    assert numbered(2) == []
    event.enter()
    assert [entry.name for entry in numbered(2)] == ["Late & Tardy"]


def test_what_it_cannot_do_it_refuses(db):
    with pytest.raises(TypeError, match="plain values_list"):
        prepared(lambda number: Entry.objects.filter(number=number).values("name"))(1)
    with pytest.raises(TypeError, match="by position"):
        prepared(lambda number: Entry.objects.filter(number=number))(number=1)


def test_its_models_are_as_the_orms_with_a_missing_relation_and_all(director):
    Event(director, teams=3).advance()

    def state(match):
        return {**vars(match), "_state": (match._state.db, match._state.adding)}, match.table and vars(match.table)[
            "number"
        ]

    def matches(tournament_id):
        return Match.objects.filter(tournament=tournament_id).select_related("table").order_by("number")

    tournament_id = Match.objects.first().tournament_id
    quick = prepared(matches)(tournament_id)
    assert {match.table is None for match in quick} == {True, False}
    assert list(map(state, quick)) == list(map(state, matches(tournament_id)))
