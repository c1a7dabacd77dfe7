"""A small club with one of everything, caught in mid-play, and what the API says of it."""

import json
import re
from uuid import uuid4

from tests.support.events import A, B, Event, rounds, score, sheet, teams_in
from tests.support.paper import picture
from tests.support.seasons import event_of, season_of

SLUG = "spring-open"
OF_THE_EVENT = (
    "", "plan/", "entries/", "matches/", "stages/qualifying/standings/", "stages/championship/standings/",
    "stages/consolation/standings/", "money/", "payments/", "sign-ups/", "stationery/", "statistics/", "history/",
    "cash-items/",
)  # fmt: skip
OF_THE_CLUB = ("/tournaments/", "/roster/", "/presets/", "/seasons/1/", "/seasons/1/standings/", "/careers/1/")
WEEK_AFTER_WEEK = tuple(
    f"/tournaments/{slug}/{path}"
    for slug in ("tuesday", "league")
    for path in ("entries/", "matches/", "stages/main/standings/")
)


def build_club(api):
    season_of(api, event_of(api, name="Winter Cup").finish())
    night = Event(api, 6, preset="club-night", name="Tuesday").play_rounds(1)
    night.do("entries/2/presence", {"presence": "gone"})
    night.play_rounds(1).do("finish")
    league = Event(api, 4, preset="weekly-league", name="League").advance()
    league.play(league.ready()[0])
    event = Event(api, 9, stages=rounds(2, cut=4), rules={"nello": 1})
    event.do("money/terms", {"fee_cents": 4000, "prizes": {"championship": [{"percent": 60}, {"percent": 40}]}}, "PUT")
    event.do("entries/1/payments", {"method": "cash", "cents": 4000})
    event.do("cash-items", {"kind": "raffle", "cents": 500, "method": "cash"})
    api.post(f"{event.path}/", {"venue": "The parish hall", "own_rules": "No signals."}, "PATCH")
    event.do("sign-up", {"open": True}, "PATCH")
    api.using(None).post(f"{event.path}/sign-ups/", {"players": [{"name": "Zdeněk Kříž"}, {"name": "Inés Peña"}]})
    api.upload(f"{event.path}/stationery/logo/", picture(), "logo.png")
    event.do("save-preset", {"name": "Ours"})
    first, second, *_ = event.advance().ready()
    nello = {"by": "a", "bid": 42, "contract": "nello", "made": True}
    hands = [{"by": "b", "bid": 31, "took": 28, "trump": "fives"}, nello, {"penalty": "renege", "against": "b"}]
    event.submit(first, sheet(hands=[*hands, B, *[A] * 4], confirmed=True), event.phones(first)[0])
    event.submit(second, sheet(forfeit="b"))
    event.play_ready()
    event.play_rounds(1)
    event.submit(second, event.correction(second, score=score(5, 7), reason="They were at the wrong table"))
    event.withdraw(event.order()[-1])
    playing, disputed, *_ = event.advance().ready()
    event.submit(playing, sheet(hands=[A, B, A]), event.phones(playing)[0])
    for phone, hand in zip(event.phones(disputed), (A, B), strict=True):
        event.submit(disputed, sheet(hands=[hand]), phone)
    event.phone(teams_in(playing)[1]).post(f"/matches/{playing['id']}/flags/", {"id": str(uuid4()), "kind": "judge"})


def event_paths(api):
    sheets = [f"/matches/{match['id']}/sheets/" for match in api.listing(f"/tournaments/{SLUG}/matches/")]
    return [*(f"/tournaments/{SLUG}/{path}" for path in OF_THE_EVENT), *sheets]


def replies(api, paths):
    """Links lose their host, which is wherever the server happens to be."""
    return json.loads(re.sub(r'"http://[^/"]+', '"', json.dumps({path: api.get(path) for path in paths})))


def differences(then, now, where=""):
    """A reply may have gained fields, and the list of presets more of them, and nothing else."""
    if where == " /presets/ results":
        now = [preset for preset in now if preset["key"] in [each["key"] for each in then]]
    if isinstance(then, dict) and isinstance(now, dict):
        return [each for key in then for each in differences(then[key], now.get(key, "(gone)"), f"{where} {key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [
            each for at, pair in enumerate(zip(then, now, strict=True)) for each in differences(*pair, f"{where} {at}")
        ]
    return [] if then == now else [f"{where}: {then!r} is now {now!r}"]
