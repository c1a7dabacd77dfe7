"""Fields and constraints. What people said and decided is stored; the rest is worked out from it."""

from tournaments.models.entries import Entry, Member, Single
from tournaments.models.events import Membership, Role, Tournament, TournamentStatus
from tournaments.models.helpers import Invitation
from tournaments.models.history import Change
from tournaments.models.jobs import Job, JobStatus
from tournaments.models.matches import AT_TABLE, OVER, Match, MatchStatus, Seat, Slot, Table
from tournaments.models.paper import NumberedCard, PaperSize, PrintedPiece, Stationery
from tournaments.models.plans import ClubPreset
from tournaments.models.results import DISPUTES, Counted, Flag, FlagKind, Game, Hand, Sheet
from tournaments.models.stages import Entrant, Round, Stage

__all__ = [
    "AT_TABLE",
    "DISPUTES",
    "OVER",
    "Change",
    "ClubPreset",
    "Counted",
    "Entrant",
    "Entry",
    "Flag",
    "FlagKind",
    "Game",
    "Hand",
    "Invitation",
    "Job",
    "JobStatus",
    "Match",
    "MatchStatus",
    "Member",
    "Membership",
    "NumberedCard",
    "PaperSize",
    "PrintedPiece",
    "Role",
    "Round",
    "Seat",
    "Sheet",
    "Single",
    "Slot",
    "Stage",
    "Stationery",
    "Table",
    "Tournament",
    "TournamentStatus",
]
