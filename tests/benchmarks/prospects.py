"""How long it takes to read a stage and work out what every team needs. Exits with 1 if a target is missed."""

import sys
from statistics import median
from uuid import uuid4

from tests.benchmarks import formats  # isort: skip  (it sets Django up)

from scoring.notation import write_content
from scoring.rules import Rules
from scoring.sheets import HandByHand
from scoring.simulation import plausible_game
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.queries.prospects.working_out import work_out
from tournaments.turns import writing

CASES = [(150, "for", 1000), (150, "opponents_wins", 1000), (1500, "for", 10_000), (1500, "opponents_wins", 10_000)]


def in_the_last_round(actor, teams, tiebreak):
    cut = {"key": "final", "format": "single", "from": "main", "ranks": "top"}
    event = formats.new_event(actor, teams, cut, format="random", rounds=5, tiebreaks=["wins", tiebreak])
    with writing():
        for _ in range(4):
            formats.advance(event, actor)
            for match in formats.ready(event):
                formats.enter_result(actor, match)
        formats.advance(event, actor)
        for match in formats.ready(event):
            hands = plausible_game(formats.random, Rules())
            so_far = HandByHand(hands[: formats.random.randrange(len(hands))])
            submit_sheet(match, Offer(uuid4(), 1, write_content(so_far)), actor)
    return event.stages.get(key="main")


def main():
    formats.upgrade_database()
    actor, missed = formats.Actor(formats.ensure_organiser("director")), False
    for teams, tiebreak, target in CASES:
        stage = in_the_last_round(actor, teams, tiebreak)
        assert len(work_out(stage)) == teams
        took = median(formats.milliseconds(lambda stage=stage: work_out(stage))[0] for _ in range(3))
        missed |= took > target
        print(f"{teams:,} teams, by wins and then {tiebreak}: {took:,.0f} ms (target {target:,} ms)", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
