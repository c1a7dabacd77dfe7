"""The plans that a new tournament can start from."""

from players.models import Club
from tournaments.formats import FORMATS
from tournaments.formats.presets import PRESETS, Preset
from tournaments.models import ClubPreset


def presets_for(club: Club | None) -> dict[str, Preset]:
    """A club's own come first."""
    return {saved.key: _as_preset(saved) for saved in (club.presets.all() if club else [])} | PRESETS


def saved_preset(club: Club | None, key: str) -> ClubPreset | None:
    return next((saved for saved in (club.presets.all() if club else []) if saved.key == key), None)


def _as_preset(saved: ClubPreset) -> Preset:
    parts = "; ".join(f"{stage['name']}: {FORMATS[stage['format']].name.lower()}" for stage in saved.stages)
    return Preset(saved.name, f"Your club’s own. {parts}.", saved.rules, saved.stages)
