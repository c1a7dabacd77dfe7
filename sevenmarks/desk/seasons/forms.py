import re
from typing import Any

from django import forms

from players.names import tidy
from players.people import LONGEST_NAME
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Line, Number, Ticks, YesOrNo
from tournaments.actions.seasons import Placing
from tournaments.limits import MOST_ENTRIES, MOST_EVENTS, MOST_PLACES
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.models.seasons import MOST_POINTS
from tournaments.queries.seasons import events_to_choose

USUAL = {"place_points": [10, 7, 5, 4, 2, 2, 2, 2], "attendance_points": 1, "is_public": True}
LONGEST_TYPED_PLACES = 30_000
PLACING = re.compile(
    r"(?:[t=]?(?P<place>[1-9][0-9]{0,2})(?:st|nd|rd|th)?(?: place)?[ .):,=–-]+)?(?P<names>[^\W\d].*)", re.I
)
BETWEEN_PARTNERS = re.compile(r" ?(?:[&/+;]|\band\b|,(?! ?(?:[js]r|i{2,3})\b)) ?", re.I)


class PlacePoints(forms.CharField):
    """Numbers in one box, as in “10, 7, 5”."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        typed = super().clean(value).replace(",", " ").split()
        if len(typed) > MOST_PLACES:
            raise forms.ValidationError(f"Give points to {MOST_PLACES} places at most.")
        if not all(each.isdecimal() and int(each) <= MOST_POINTS for each in typed):
            raise forms.ValidationError(f"Type whole numbers up to {MOST_POINTS} with commas between, as in 10, 7, 5.")
        return list(map(int, typed))


class PaperEventForm(forms.Form):
    name = Line(label="Its name", max_length=LONGEST_EVENT_NAME)
    places = forms.CharField(
        label="One team on each line: its place, then its players",
        max_length=LONGEST_TYPED_PLACES,
        help_text="As in “1 Ada Ames & Bo Bell”. Places can be shared. Leave it out for a team that only came.",
        widget=forms.Textarea(attrs={"rows": 12}),
    )
    teams = Number(
        label="How many teams played, if not all are listed?", min_value=2, max_value=MOST_ENTRIES, required=False
    )

    def clean_places(self) -> list[Placing]:
        lines = [tidy(line) for line in self.cleaned_data["places"].splitlines() if tidy(line)]
        if len(lines) > MOST_PLACES:
            raise forms.ValidationError(f"List {MOST_PLACES} teams at most.")
        placings = []
        for number, line in enumerate(lines, 1):
            found = PLACING.fullmatch(line)
            names = BETWEEN_PARTNERS.split(found["names"]) if found else []
            if not (found and len(names) <= 2 and all(0 < len(name) <= LONGEST_NAME for name in names)):
                raise forms.ValidationError(f"Line {number} should be a place, then one name, or two with & between.")
            placings.append(Placing(int(found["place"]) if found["place"] else None, names))
        return placings


class SeasonForm(EditForm):
    name = Line(label="Its name", max_length=LONGEST_EVENT_NAME)
    place_points = PlacePoints(
        label="Points for places",
        required=False,
        max_length=8 * MOST_PLACES,
        help_text="First place, then second, and so on. Both partners get them, and so does each team sharing a place.",
    )
    attendance_points = Number(label="Points for coming", min_value=0, max_value=MOST_POINTS)
    best_events = Number(
        label="How many of a player’s best events count?",
        min_value=1,
        max_value=MOST_EVENTS,
        required=False,
        help_text="Leave it empty to count them all.",
    )
    full_field = Number(
        label="Are those points for a certain number of teams?",
        min_value=2,
        max_value=MOST_ENTRIES,
        required=False,
        help_text="With 16, a place among 8 earns half, and among 32 double. Leave it empty for the same each time.",
    )
    is_public = YesOrNo(
        label="Who can see it?", yes="Anyone; private tournaments are left out", no="Only the club’s directors"
    )

    def __init__(self, club_id: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["events"] = Ticks(
            label="Its tournaments",
            required=False,
            help_text="Each counts once it has finished. Come back here to add later ones.",
            choices=[
                (each.slug, f"{each.name} ({each.created_at:%B %Y}{'' if each.is_public else ', private'})")
                for each in events_to_choose(club_id)
            ],
        )
