"""One table of four invented players, and the phone that keeps their score."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random
from uuid import uuid4

from scoring.games import tally
from scoring.notation import read_hands, read_rules, write_content
from scoring.notation.fields import Json
from scoring.reconcile import Verdict
from scoring.rules import Rules
from scoring.sheets import HandByHand
from scoring.simulation import plausible_hand
from sevenmarks.samples.rehearsal.client import Client, Refused

IN_PLAY = ("ready", "playing")
DEVICE = "rehearsal"


@dataclass
class Traffic:
    """For each sheet that reached the desk, the seconds that its reply took; and how many tries were dropped."""

    replies: list[float] = field(default_factory=list)
    dropped: int = 0


@dataclass
class Table:
    """Hands and drops have a `Random` each, so that the same seed plays the same games on any network."""

    phone: Client
    match_id: str
    seed: str
    drop_share: float
    traffic: Traffic = field(default_factory=Traffic)
    is_match_over: bool = False
    refusal: Refused | None = None

    def play(self) -> Iterator[None]:
        """Plays one game, yielding before each hand. It carries on from whatever has been entered already."""
        match = next((each for each in self.phone.get("/phone/")["matches"] if each["id"] == self.match_id), None)
        if match is None or match["status"] not in IN_PLAY:
            return
        games = {game["number"]: game for game in match["games"]}
        number = next(number for number in count(1) if not games.get(number, {}).get("counts"))
        path, unsent = f"/matches/{self.match_id}/games/{number}/sheets/", deque[Json]()
        signal = Random(f"{self.seed}/{number}/signal")
        sheets = self._sheets(games.get(number, {}), read_rules(match["rules"]), Random(f"{self.seed}/{number}"))
        while (sheet := next(sheets, None)) or unsent:
            yield
            if sheet:
                unsent.append({**sheet, "sitting": match["sitting"], "device": DEVICE})
            while unsent and not self._drops(path, unsent[0], signal):
                if not self._is_taken(path, unsent.popleft()):
                    return

    def _sheets(self, so_far: Json, rules: Rules, random: Random) -> Iterator[Json]:
        hands, based_on = list(read_hands(so_far.get("hands", []), rules)), so_far.get("sheet")
        is_over = False
        while not is_over:
            hands.append(plausible_hand(random, rules))
            is_over, sheet_id = tally(hands, rules).winner is not None, str(uuid4())
            yield {
                **write_content(HandByHand(tuple(hands))),
                "id": sheet_id,
                "based_on": based_on,
                "confirmed": is_over,
            }
            based_on = sheet_id

    def _drops(self, path: str, sheet: Json, signal: Random) -> bool:
        """Half of the drops lose the request, and half the reply."""
        if signal.random() >= self.drop_share:
            return False
        self.traffic.dropped += 1
        if signal.random() < 0.5:
            self.phone.post_and_hang_up(path, sheet)
        return True

    def _is_taken(self, path: str, sheet: Json) -> bool:
        """False where the director, who is there to try things, has since scored, moved or cleared the match."""
        started = time.perf_counter()
        try:
            reply = self.phone.post(path, sheet)
        except Refused as refusal:
            self.refusal = refusal
            return False
        self.traffic.replies.append(time.perf_counter() - started)
        self.is_match_over = reply["match"]["winner"] is not None
        return reply["verdict"] in (Verdict.ACCEPTED, Verdict.AGREED)
