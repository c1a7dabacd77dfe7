"""A team as the desk types it."""

from typing import Any

from django import forms

from players.people import LONGEST_NAME, LONGEST_PHONE, LONGEST_TEAM_NAME, NewTeam, Person
from players.roster import DETAILS
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Line, Number
from sevenmarks.web.validators import HIGHEST_SEED
from tournaments.models import Entry
from tournaments.queries.details import Details

NO_AUTOFILL = {"autocomplete": "off"}


def person_fields(label: str) -> dict[str, forms.Field]:
    return {
        "name": Line(label=label, max_length=LONGEST_NAME, error_messages={"required": "Type the player’s name."}),
        "hometown": Line(label="Hometown", max_length=LONGEST_NAME, required=False),
        "phone": Line(label="Phone", max_length=LONGEST_PHONE, required=False),
        "email": forms.EmailField(label="Email", max_length=254, required=False),
    }


class TeamForm(EditForm):
    team_name = Line(
        label="Team name", max_length=LONGEST_TEAM_NAME, required=False, help_text="Otherwise it is their surnames."
    )
    seed = Number(min_value=1, max_value=HIGHEST_SEED, required=False, help_text="For a bracket with no qualifying.")
    namesakes = forms.BooleanField(label="They are different people with the same names", required=False)

    def __init__(self, *args: Any, players: int = 2, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.positions = range(1, players + 1)
        self.subjects: dict[str, str] = {}
        for position in self.positions:
            label = "Player" if players == 1 else f"Player {position}"
            self.fields |= {f"{name}{position}": field for name, field in person_fields(label).items()}
        for field in self.fields.values():
            field.widget.attrs |= NO_AUTOFILL

    @classmethod
    def editing(cls, entry: Entry, details: Details, data: Any = None) -> "TeamForm":
        players = [member.player for member in entry.members.all()]
        people = enumerate(map(details.of, players), 1)
        initial = {f"{name}{n}": getattr(person, name) for n, person in people for name in DETAILS}
        initial |= {"team_name": entry.name if entry.has_own_name else "", "seed": entry.seed}
        form = cls(data, players=len(players), initial=initial)
        form.subjects = {f"{name}{n}": str(player.pk) for n, player in enumerate(players, 1) for name in DETAILS}
        return form

    def subject_of(self, name: str) -> str:
        return self.subjects.get(name, "")

    @property
    def people(self) -> list[dict[str, forms.BoundField]]:
        return [{name: self[f"{name}{position}"] for name in DETAILS} for position in self.positions]

    @property
    def team(self) -> NewTeam:
        typed = self.cleaned_data
        players = tuple(Person(*(typed[f"{name}{position}"] for name in DETAILS)) for position in self.positions)
        return NewTeam(players, typed["team_name"], typed["seed"])


class SubstituteForm(forms.Form):
    leaver = forms.IntegerField(error_messages={"required": "Choose who is leaving."})
    name = person_fields("Who stands in")["name"]
