"""Results for those who were not there."""

import re
from io import BytesIO
from zipfile import ZipFile

from sevenmarks.showing.report import report
from tests.support.events import KNOCKOUT, Event, rounds
from tests.support.pages import desk_url
from tournaments.models import Entry, Match, Tournament


def test_the_site_links_only_to_its_own_files_and_holds_no_secret(director, desk):
    event = Event(director, 4, stages=rounds(1, cut=2), public=False)
    players = [
        {"name": 'Al href="/t/x/" <script>', "phone": "361-555-0142", "email": "al@example.test"},
        {"name": "Bo Bell"},
    ]
    director.post(f"{event.path}/entries/", {"players": players})
    with ZipFile(BytesIO(desk.get(desk_url("site", event.finish())).content)) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    pages = "".join(content.decode() for name, content in files.items() if name.endswith(".html"))
    assert set(re.findall(r' (?:href|src)="([^"#]+)"', pages)) <= files.keys()
    assert {"index.html", "standings_championship.html", "teams_5.html", "statistics.html"} <= files.keys()
    secrets = [
        *Match.objects.values_list("key", flat=True),
        *(it for each in Entry.objects.all() for it in (each.key, each.code)),
    ]
    assert [each for each in (*secrets, "555-0142", "al@example", "<script") if each in pages] == []


def test_the_paragraph_names_the_places(director):
    event = Event(director, 0, stages=KNOCKOUT, venue="the VFW hall")
    event.upload(
        b"Player 1,Player 2,Town,Seed\nAda Ames,Bo Bell,Shiner,1\n"
        + b"Cy Cole,Di Dunn,,2\nEd Eck,Flo Fry,,3\nGus Gill,Hal Hart,,4"
    )
    assert report(Tournament.objects.get()) == ""
    event.finish()
    opening, _, places = report(Tournament.objects.get()).partition(". ")
    assert opening.startswith("Spring Open, a Texas 42 tournament, drew 4 teams at the VFW hall on ")
    assert places == (
        "First place went to Ada Ames and Bo Bell of Shiner. Second place went to Cy Cole and Di Dunn. "
        "Third place was shared by Ed Eck and Flo Fry; Gus Gill and Hal Hart."
    )
