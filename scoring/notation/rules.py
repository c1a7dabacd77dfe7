from dataclasses import fields
from enum import StrEnum

from scoring.errors import Impossible
from scoring.notation.fields import Fields, Json
from scoring.rules import USUAL_TARGET, AllPass, BigSet, BothOut, NelloDoubles, Rules, Scoring, Special

HIGHEST_TARGET = {Scoring.MARKS: 21, Scoring.POINTS: 1000}
WIDEST_MARGIN = 3
HIGHEST_LEAST_MARKS = 5
NAMES = [field.name for field in fields(Rules) if field.name != "level_games"]
DEFAULTS = Rules()


def read_rules(data: object, over: Rules = DEFAULTS) -> Rules:
    """Lay what is given over other rules. A change of scoring brings its own usual target."""
    given = Fields(data, "The rules", NAMES)
    assert isinstance(data, dict)
    scoring = given.choice("scoring", Scoring) or over.scoring
    usual_target = over.target if scoring is over.scoring else USUAL_TARGET[scoring]
    stuck_only = given.flag("nello_stuck_only")

    def least_marks(special: Special) -> int | None:
        return given.number(special, 1, HIGHEST_LEAST_MARKS) if special in data else over.least_marks(special)

    rules = Rules(
        scoring=scoring,
        target=given.number("target", 1, HIGHEST_TARGET[scoring]) or usual_target,
        win_by=given.number("win_by", 1, WIDEST_MARGIN) or over.win_by,
        all_pass=given.choice("all_pass", AllPass) or over.all_pass,
        nello=least_marks(Special.NELLO),
        splash=least_marks(Special.SPLASH),
        plunge=least_marks(Special.PLUNGE),
        sevens=least_marks(Special.SEVENS),
        nello_doubles=given.choice("nello_doubles", NelloDoubles) or over.nello_doubles,
        nello_stuck_only=over.nello_stuck_only if stuck_only is None else stuck_only,
        big_set=given.choice("big_set", BigSet) or over.big_set,
        both_out=given.choice("both_out", BothOut) or over.both_out,
    )
    if rules.nello_stuck_only and (rules.nello or 0) > 2:
        raise Impossible("A stuck shaker can bid two marks at most, so nello cannot need more.")
    return rules


def write_rules(rules: Rules) -> Json:
    return {name: str(value) if isinstance(value := getattr(rules, name), StrEnum) else value for name in NAMES}


def write_differences(rules: Rules, over: Rules) -> Json:
    """The least that gives `rules` when it is laid over the others."""
    usual = write_rules(read_rules({"scoring": str(rules.scoring)}, over))
    own_scoring = {} if rules.scoring is over.scoring else {"scoring": str(rules.scoring)}
    return own_scoring | {name: value for name, value in write_rules(rules).items() if value != usual[name]}
