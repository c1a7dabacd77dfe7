"""A tournament driven through the API."""

from random import Random
from uuid import uuid4

from sevenmarks.samples.teams import sample_teams

A = {"by": "a", "bid": 30, "made": True}
B = {"by": "b", "bid": 30, "made": True}
KNOCKOUT = [{"key": "main", "format": "single"}]


def sheet(based_on=None, **content):
    return {"id": str(uuid4()), "based_on": based_on, **content}


def score(a, b):
    return {"a": a, "b": b}


def teams_in(match):
    return match["a"]["entries"] + match["b"]["entries"]


def lower_number(match):
    return min("ab", key=lambda side: match[side]["entries"][0])


class Event:
    """Team N has seed N. Unless `stages` or another preset is given, it is Hallettsville-style."""

    def __init__(self, api, teams=8, **options):
        self.api = api
        plan = {} if "stages" in options else {"preset": "hallettsville"}
        created = api.post("/tournaments/", {"name": "Spring Open", "seed": 1, **plan, **options})
        self.slug, self.rules = created["slug"], {stage["key"]: stage["rules"] for stage in created["stages"]}
        self.path = f"/tournaments/{self.slug}"
        is_mixer = created["stages"][0]["format"] == "rotating"
        field = list(enumerate(sample_teams(teams, Random(teams)), 1))
        for seed, team in field if is_mixer else ():
            api.post(f"{self.path}/entries/", {"players": [{"name": team.players[0].name}], "seed": seed})
        rows = [f"{t.players[0].name},{t.players[1].name},{t.players[0].hometown},{n}" for n, t in field]
        if rows and not is_mixer:
            assert self.upload("\n".join(["Player 1,Player 2,Town,Seed", *rows]).encode()).status == 201

    def upload(self, content):
        return self.api.upload(f"{self.path}/entries/import/", content)

    def enter(self, first="Zed Late", second="Zoe Tardy", **fields):
        return self.api.post(f"{self.path}/entries/", {"players": [{"name": first}, {"name": second}], **fields})

    def entry(self, number):
        return self.api.get(f"{self.path}/entries/{number}/")

    def entries(self):
        return self.api.listing(f"{self.path}/entries/")

    def phone(self, number):
        return self.api.using(f"Team {self.entry(number)['key']}")

    def phones(self, match):
        return [self.phone(number) for number in teams_in(match)]

    @property
    def status(self):
        return self.api.get(f"{self.path}/")["status"]

    def matches(self, query=""):
        return self.api.listing(f"{self.path}/matches/?{query}")

    def ready(self):
        return self.matches("status=ready")

    def match(self, match):
        return self.api.get(f"/matches/{match['id']}/")

    def standings(self, stage="qualifying"):
        return self.api.listing(f"{self.path}/stages/{stage}/standings/")

    def record(self, number, stage="qualifying"):
        (row,) = (row for row in self.standings(stage) if row["entry"] == number)
        return row["wins"], row["losses"], row["for"], row["against"]

    def advance(self, **options):
        self.api.post(f"{self.path}/advance/", {"draw_lots": True, **options})
        return self

    def withdraw(self, number):
        self.api.post(f"{self.path}/entries/{number}/withdraw/")

    def offer(self, match, content, sender=None, game=1):
        return (sender or self.api).attempt(f"/matches/{match['id']}/games/{game}/sheets/", content)

    def submit(self, match, content, sender=None, game=1):
        return (sender or self.api).post(f"/matches/{match['id']}/games/{game}/sheets/", content)

    def correction(self, match, game=1, **content):
        """A sheet made from the one in force."""
        return sheet(self.match(match)["games"][game - 1]["sheet"], **content)

    def play(self, match, winner=None, losing_score=3):
        """By final scores from the desk. The lower-numbered team wins unless told otherwise."""
        winner = winner or lower_number(match)
        rules = self.rules[match["stage"]]
        lost = losing_score if rules["scoring"] == "marks" else 100 + losing_score
        final = {side: rules["target"] if side == winner else lost for side in "ab"}
        for game in range(1, match["best_of"] // 2 + 2):
            self.submit(match, sheet(score=final), game=game)

    def play_ready(self, pick=lower_number):
        ready = self.ready()
        for match in ready:
            self.play(match, pick(match))
        return ready

    def play_rounds(self, rounds):
        for _ in range(rounds):
            self.advance().play_ready()
        return self

    def finish(self, pick=lower_number):
        while True:
            while self.play_ready(pick):
                pass
            if self.status == "finished":
                return self
            self.advance()

    def do(self, path, data=None, method="POST"):
        return self.api.post(f"{self.path}/{path}/", data, method)

    def attempt(self, path, data=None, method="POST"):
        return self.api.attempt(f"{self.path}/{path}/", data, method)

    def match_of(self, number, query="status=ready"):
        (match,) = (match for match in self.matches(query) if number in teams_in(match))
        return match

    def pairings(self, query=""):
        return [(match["table"], teams_in(match)) for match in self.matches(query)]

    def order(self, stage="qualifying"):
        return [row["entry"] for row in self.standings(stage)]

    def floor(self):
        return self.api.get(f"{self.path}/floor/")

    def attention(self):
        return [item["words"] for item in self.floor()["attention"]]

    def reverse(self, match, **options):
        """Corrects a finished single game, so that the other side won it."""
        now = self.match(match)["games"][0]["score"]
        return self.offer(match, self.correction(match, score=score(now["b"], now["a"]), **options))


def rounds(count, cut=None):
    """A random draw, which with a `cut` feeds that many teams to a championship and the rest to a consolation."""
    stages = [{"key": "qualifying", "format": "random", "rounds": count, "clock": 30}]
    if cut:
        stages.append({"key": "championship", "format": "single", "from": "qualifying", "ranks": [1, cut]})
        stages.append({"key": "consolation", "format": "single", "from": "qualifying", "ranks": [cut + 1, None]})
    return stages
