"""Small events among the same few people, so that careers and seasons have something to add up."""

from tests.support.events import KNOCKOUT, Event, sheet

TEAMS = [("Ada Ames", "Bo Best"), ("Cy Cole", "Di Dunn"), ("Ed Eck", "Flo Fry"), ("Gus Gray", "Hy Hart")]
WITH_THIRD_PLACE = [{**KNOCKOUT[0], "third_place": True}]


def event_of(api, teams=TEAMS, **options):
    """Team N has seed N, and so by default comes Nth."""
    event = Event(api, teams=0, **{"stages": WITH_THIRD_PLACE, **options})
    for seed, team in enumerate(teams, 1):
        event.enter(*team, seed=seed)
    return event


def career_of(api, name):
    (found,) = api.listing(f"/careers/?q={name.replace(' ', '+')}")
    return api.get(f"/careers/{found['id']}/")


def season_of(api, *events, **options):
    usual = {"name": "Winter", "place_points": [10, 6, 3], "attendance_points": 1}
    return api.post("/seasons/", {**usual, "events": [event.slug for event in events], **options})


def points_in(api, season):
    return {row["name"]: row["points"] for row in api.listing(f"/seasons/{season['id']}/standings/")}


def play_by_hand(event, match, hands, game=1):
    event.submit(match, sheet(hands=hands), game=game)
