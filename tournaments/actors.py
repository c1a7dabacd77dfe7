"""Who is asking for something to be done."""

from dataclasses import dataclass

from players.models import User
from tournaments.models import Entry, Match


@dataclass(frozen=True)
class Actor:
    """A user at the desk, a team's phone, or a phone that scanned one match's score sheet."""

    user: User | None = None
    entry: Entry | None = None
    match: Match | None = None
    # How history names someone with no account or key.
    label: str = "A phone at the table"

    @property
    def tournament_id(self) -> int | None:
        """The one event that a phone's key belongs to."""
        holder = self.entry or self.match
        return holder.tournament_id if holder else None

    @property
    def name(self) -> str:
        if self.user:
            return self.user.get_username()
        return f"Team {self.entry.number}’s phone" if self.entry else self.label
