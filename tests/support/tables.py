"""One table of a running event, with phones to hand."""

from urllib.parse import urlsplit

from tests.support.events import A, B, Event, sheet, teams_in
from tests.support.pad import Pad
from tests.support.screens import PHONE

TEAMS = [
    ("Ann Novak", "Bud Kubena"),
    ("Cleo Ruiz", "Dell Orsak"),
    ("Eva Pohl", "Fritz Janak"),
    ("Gus Lee", "Ida Holub"),
]


def marks(sides):
    return [A if side == "a" else B for side in sides]


class Table:
    """Novak & Kubena are side a, against Ruiz & Orsak, in the first round of a four-team knockout."""

    def __init__(self, server, director, new_page, *, best_of=1, clock=None, **options):
        self.server, self.new_page = server, new_page
        stage = {"key": "main", "format": "single", "best_of": best_of, **({"clock": clock} if clock else {})}
        self.event = Event(director, teams=0, stages=[stage], **options)
        for players, seed in zip(TEAMS, (1, 4, 2, 3), strict=True):
            self.event.enter(*players, seed=seed)
        self.first, self.other = self.event.advance().ready()
        assert teams_in(self.first) == [1, 2]

    @property
    def match(self):
        return self.event.match(self.first)

    @property
    def hands(self):
        return self.match["games"][0]["hands"]

    @property
    def sheets(self):
        return self.event.api.listing(f"/matches/{self.first['id']}/sheets/")

    def link(self, side):
        return self.server.url + urlsplit(self.event.entry(1 + "ab".index(side))["link"]).path

    def phone(self, side, page=None):
        entry = self.event.entry(1 + "ab".index(side))
        return Pad.of_team(page or self.new_page(PHONE), self.server, entry)

    def start_at(self, sides, keeper="a"):
        """Marks already sent from a phone that the test does not drive."""
        self.event.submit(self.first, sheet(hands=marks(sides)), self.event.phone(1 + "ab".index(keeper)))
        return self
