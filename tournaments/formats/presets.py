"""Ready-made plans, written as an organiser would send them to the API."""

from dataclasses import dataclass

from scoring.notation.fields import Json


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    rules: Json
    stages: list[Json]


PRESETS = {
    "hallettsville": Preset(
        name="Hallettsville-style",
        summary=(
            "Five qualifying games against opponents drawn at random. The top teams go on to a championship bracket, "
            "and everyone else to a consolation bracket. Modelled on the state championship, not its official rules."
        ),
        rules={"all_pass": "reshake"},
        stages=[
            {"key": "qualifying", "format": "random", "rounds": 5, "clock": 30},
            {
                "key": "championship",
                "format": "single",
                "from": "qualifying",
                "ranks": "top",
                "best_of": [3, 3, 1],
                "third_place": True,
            },
            {"key": "consolation", "format": "single", "from": "qualifying", "ranks": "rest"},
        ],
    ),
    "groups": Preset(
        name="Groups, then a knockout",
        summary="Groups of four all play each other for total marks. Two from each group go on to a bracket.",
        rules={},
        stages=[
            {
                "key": "groups",
                "name": "Group play",
                "format": "round_robin",
                "group_size": 4,
                "clock": 30,
                "tiebreaks": ["for", "wins", "head_to_head", "against", "ruling", "lot"],
                "capped": True,
            },
            {"key": "knockout", "format": "single", "from": "groups", "ranks": {"per_group": [1, 2]}, "clock": 30},
        ],
    ),
    "flights": Preset(
        name="Five games, then flights",
        summary="After five drawn games everyone goes on: the top third to flight A, the next to B, and the rest to C.",
        rules={},
        stages=[
            {"key": "qualifying", "format": "random", "rounds": 5, "clock": 30},
            *(
                {
                    "key": f"flight-{letter.lower()}",
                    "name": f"Flight {letter}",
                    "format": "single",
                    "from": "qualifying",
                    "ranks": {"share": [third, third], "of": 3},
                }
                for third, letter in enumerate("ABC", start=1)
            ),
        ],
    ),
    "two-matches": Preset(
        name="Knockout with a consolation",
        summary="One drawn bracket. Whoever loses their first match plays in a second one, so that everyone gets two.",
        rules={},
        stages=[
            {"key": "main", "name": "Main bracket", "format": "single"},
            {"key": "consolation", "format": "single", "from": "main", "losers_of": [1]},
        ],
    ),
    "double-elimination": Preset(
        name="Double elimination",
        summary="One drawn bracket, in which a team is out after its second loss. The usual festival format.",
        rules={"nello": 1},
        stages=[{"key": "main", "name": "Bracket", "format": "double"}],
    ),
    "redraw": Preset(
        name="Winners’ and losers’ boxes",
        summary=(
            "Each round the unbeaten teams draw among themselves, and so do those with one loss. "
            "Matches are best of three, and a team is out after its second loss."
        ),
        rules={"all_pass": "reshake"},
        stages=[{"key": "main", "name": "Main draw", "format": "redraw", "best_of": 3}],
    ),
    "swiss": Preset(
        name="Swiss",
        summary="Five rounds in which teams with the same record meet, with no rematch. Nobody is knocked out.",
        rules={},
        stages=[{"key": "main", "name": "Swiss rounds", "format": "swiss", "rounds": 5}],
    ),
    "mixer": Preset(
        name="Mixer",
        summary="Players enter alone, have a new partner every round, and are ranked alone.",
        rules={},
        stages=[{"key": "main", "name": "Mixer", "format": "rotating"}],
    ),
    "club-night": Preset(
        name="Club night",
        summary="Partners change each round, and people come and go. Play until you stop; ranks go by share of wins.",
        rules={},
        stages=[
            {
                "key": "main",
                "name": "Club night",
                "format": "rotating",
                "tiebreaks": ["win_rate", "for_a_game", "against_a_game", "ruling", "lot"],
                "bye": "nothing",
                "least_games": 3,
            }
        ],
    ),
    "weekly-league": Preset(
        name="Weekly league",
        summary="Ten weeks, each with one match against drawn opponents: best of three, played anywhere.",
        rules={},
        stages=[
            {
                "key": "main",
                "name": "League",
                "format": "random",
                "rounds": 10,
                "any_order": True,
                "days_a_round": 7,
                "best_of": 3,
                "bye": "nothing",
            }
        ],
    ),
    "league": Preset(
        name="League",
        summary="Every team plays every other over some weeks, best of three, at times of their own choosing.",
        rules={},
        stages=[
            {
                "key": "main",
                "name": "League",
                "format": "round_robin",
                "any_order": True,
                "best_of": 3,
                "bye": "nothing",
            }
        ],
    ),
}
