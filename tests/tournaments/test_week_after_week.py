"""Club nights, leagues and ratings."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from players.models import Club
from scoring.ratings import rate
from sevenmarks.jobs.running import run_due
from tests.support.events import Event, rounds, teams_in
from tests.support.pages import desk_url, words
from tournaments.actions.leagues import queue_reminders
from tournaments.formats import rotating
from tournaments.formats.planning import Options
from tournaments.models import Finish, Task
from tournaments.queries.ratings import ratings


def seated(event):
    return {number for match in event.ready() for number in teams_in(match)}


@pytest.mark.parametrize("players", [20, 21, 23, 26, 40])
def test_no_two_of_twenty_or_more_share_a_table_twice_in_five_rounds(players):
    plan = rotating.plan(range(players), Options(), Random(players))[:5]
    tables = [match.feeds.a.entries + match.feeds.b.entries for each in plan for match in each.matches]
    assert max(Counter(frozenset(pair) for table in tables for pair in combinations(table, 2)).values()) == 1
    assert max(Counter(table for table in tables if len(table) == 1).values(), default=1) == 1


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (5, 5), (6, 6), (7, 7), (10, 5), (11, 7), (14, 7), (18, 9)])
def test_the_usual_rounds_give_everyone_the_same_games_where_nine_can(players, rounds):
    assert rotating.rounds_for(players, Options()) == rounds


def test_people_rest_and_go_home_and_their_records_stand(director):
    event = Event(director, 9, preset="club-night").advance()
    leaver, resting = event.ready()[0]["a"]["entries"]
    for number, presence in ((leaver, "gone"), (resting, "resting")):
        event.do(f"entries/{number}/presence", {"presence": presence})
    assert {leaver, resting} <= seated(event)
    event.play_ready(lambda _: "a")
    assert (len(seated(event.advance())), {leaver, resting} & seated(event)) == (4, set())
    event.do(f"entries/{resting}/presence", {"presence": "here"})
    event.play_ready()
    assert seated(event.advance()) == set(range(1, 10)) - {leaver}
    event.do("money/terms", {"added_cents": 500, "prizes": {"main": [{"percent": 100}]}}, "PUT")
    event.play_ready()
    event.do("finish")
    rows = {row["entry"]: row for row in event.standings("main")}
    assert (event.record(leaver, "main"), rows[leaver]["rank"] <= 4) == ((1, 0, 7, 3), True)
    for payout in director.get(f"{event.path}/money/")["payouts"]:
        assert rows[payout["entry"]]["wins"] + rows[payout["entry"]]["losses"] == 3


@pytest.mark.both_databases
def test_the_night_ends_at_one_press_and_its_champion_has_played_enough(director, desk):
    event = Event(director, 5, preset="club-night").advance()
    (match,) = event.ready()
    visitor = match["a"]["entries"][0]
    event.play(match, "a", losing_score=0)
    event.do(f"entries/{visitor}/presence", {"presence": "gone"})
    event.play_rounds(3)
    desk.post(desk_url("finish", event), {"ended": "False"})
    first, second = (row["name"] for row in event.standings("main")[:2])
    assert (event.status, event.order("main")[0]) == ("finished", visitor)
    floor, club = words(desk.get(desk_url("floor", event))), words(desk.get(f"/clubs/{Club.objects.get().pk}/"))
    assert (f"1st {second} Champion" in floor, second in club, first in club) == (True, True, False)
    assert f"First place went to {second}." in words(desk.get(desk_url("share", event)))
    assert list(Finish.objects.order_by("place").values_list("player__name", "place"))[::4] == [(second, 1), (first, 5)]
    for number, said in ((visitor, "5th of 5, with too few games for a prize."), (event.order("main")[1], "1st of 5.")):
        assert said in str(event.phone(number).get("/phone/"))
        page = words(desk.get(f"/e/{event.slug}/teams/{number}/"))
        assert (said[:8] in page, "Too few games for a prize" in page) == (True, number == visitor)
    event.do("money/terms", {"added_cents": 100, "prizes": {"main": [{"percent": 100}]}}, "PUT")
    (payout,) = director.get(f"{event.path}/money/")["payouts"]
    assert (payout["place"], payout["entry"]) == (1, event.order("main")[1])


@pytest.mark.parametrize("rounds_played", [0, 1])
def test_typing_a_regulars_name_marks_them_as_here(director, desk, rounds_played):
    event = Event(director, 4, preset="club-night").play_rounds(rounds_played)
    desk.post(desk_url("tonight", event), {"after": rounds_played, "was-1": "here"})
    typed = {"after": rounds_played, "was-1": "gone", "name": event.entry(1)["name"].lower()}
    assert desk.post(desk_url("tonight", event), typed)["Location"].endswith("?adding")
    assert (seated(event.advance()), len(event.entries())) == ({1, 2, 3, 4}, 4)


@pytest.mark.parametrize(("teams", "is_offered"), [(4, False), (6, True)])
def test_another_round_is_offered_only_while_teams_have_not_all_met(director, desk, teams, is_offered):
    event = Event(director, teams, stages=rounds(3)).finish()
    floor, timetable = (words(desk.get(desk_url(page, event))) for page in ("floor", "timetable"))
    assert ("another round?" in floor, "Add round 4" in timetable) == (is_offered, is_offered)


@pytest.mark.parametrize("format", ["random", "swiss"])
def test_a_team_rests_for_a_round(director, format):
    event = Event(director, 7, stages=[{"key": "main", "format": format, "rounds": 3}]).play_rounds(1)
    event.do("entries/1/presence", {"presence": "resting"})
    assert seated(event.advance()) == set(range(2, 8))
    event.do("entries/1/presence", {"presence": "here"})
    event.play_ready()
    assert 1 in {number for match in event.advance().matches("round=3") for number in teams_in(match)}


@pytest.mark.both_databases
def test_someone_sitting_out_takes_a_leavers_seat(director):
    event = Event(director, 5, preset="club-night").advance()
    (match,), (sitter,) = event.ready(), set(range(1, 6)) - seated(event)
    leaver, partner = match["a"]["entries"]
    event.do(f"entries/{leaver}/presence", {"presence": "gone", "seat_to": sitter})
    event.play(event.match(match), "a")
    assert [event.record(each, "main")[:2] for each in (leaver, partner, sitter)] == [(0, 0), (1, 0), (1, 0)]
    assert leaver not in seated(event.advance())


def test_same_as_last_week_is_made_once(director, desk):
    event = Event(director, 4, preset="club-night", name="Tuesday 42").finish()
    assert len({desk.post(desk_url("same-again", event))["Location"] for _ in range(2)}) == 1


def league(director, days_ago):
    first_day = timezone.localdate() - timedelta(days=days_ago)
    stage = {**rounds(3)[0], "clock": None, "any_order": True, "starts_on": first_day.isoformat(), "days_a_round": 7}
    event = Event(director, 3, stages=[stage])
    director.post(
        f"{event.path}/entries/",
        {"players": [{"name": "Una Quill", "email": "una@example.test"}, {"name": "Vic Rusk"}]},
    )
    return event.advance(), first_day


def test_a_league_has_dates_a_calendar_and_details_only_by_choice(director):
    (event, first_day), player = league(director, 8), Client()
    due = [first_day + timedelta(days=days) for days in (6, 13, 20)]
    assert [match["due_on"] for match in event.ready()][::2] == [day.isoformat() for day in due]
    ours, theirs = (f"/t/{event.entry(number)['key']}/" for number in (1, 4))
    page = words(player.get(f"{ours}league/"))
    assert (page.count("Overdue since"), page.count("Play now"), "una@" in page) == (1, 1, False)
    player.post(f"{theirs}league/", {"position": 0, "shares_contact": "on"})
    assert "Una Quill: una@example.test" in words(player.get(f"{ours}league/"))
    calendar = Calendar.from_ical(player.get(f"{ours}calendar.ics").content)
    assert [each["dtstart"].dt for each in calendar.walk("VEVENT")] == due


@pytest.mark.parametrize(("days_ago", "is_wanted", "sent"), [(3, True, 0), (4, True, 1), (4, False, 0)])
@pytest.mark.both_databases
def test_a_reminder_goes_out_once_unless_it_is_turned_off(director, days_ago, is_wanted, sent):
    event, _ = league(director, days_ago)
    if not is_wanted:
        Client().post(f"/t/{event.entry(4)['key']}/league/", {"position": 0})
    for _ in range(2):
        queue_reminders()
        run_due(Task.REMINDER)
    assert [message.to for message in mail.outbox] == [["una@example.test"]] * sent


def test_a_rating_follows_wins_with_any_partner_and_narrows_with_games():
    games = [((1, partner), others, 0) for partner, *others in ((2, 3, 4), (3, 2, 4), (4, 2, 3))]
    few, many = rate(games), rate(games * 7)
    assert max(many, key=lambda player: many[player].points) == 1
    assert (few[1].is_shown, many[1].is_shown, many[1].doubt < few[1].doubt) == (False, True, True)


def test_ratings_follow_a_correction_and_private_events_leave_no_trace(director, desk):
    stages = [{"key": "main", "format": "round_robin", "meetings": 4, "best_of": 9}]
    Event(director, 2, stages=[{"key": "main", "format": "single"}], name="Open Day").finish()
    hidden = Event(director, 2, stages=stages, name="Secret Night", public=False).finish()
    club = Club.objects.get(tournaments__slug=hidden.slug)
    before = ratings(club.pk, in_public=False)
    assert [{it.games for it in ratings(club.pk, in_public=each).values()} for each in (True, False)] == [{1}, {21}]
    page = words(Client().get(f"/clubs/{club.pk}/"))
    assert ("Open Day" in page, "Secret" in page, "Give or take" in page) == (True, False, False)
    assert ("A 42 club" in page, "’s club" in page + words(Client().get("/"))) == (True, False)
    hidden.reverse(hidden.matches()[0])
    assert max(it.points for it in ratings(club.pk, in_public=False).values()) < max(
        it.points for it in before.values()
    )
    hidden.reverse(hidden.matches()[0])
    assert ratings(club.pk, in_public=False).keys() == before.keys()
    coming = Event(director, 2, name="Next Week")
    desk.post(desk_url("by-rating", coming))
    assert [entry["seed"] for entry in coming.entries()] == [1, 2]
