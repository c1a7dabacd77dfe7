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
    "double-elimination": Preset(
        name="Double elimination",
        summary="One drawn bracket, in which a team is out after its second loss. The usual festival format.",
        rules={"nello": 1},
        stages=[{"key": "main", "name": "Bracket", "format": "double"}],
    ),
}
