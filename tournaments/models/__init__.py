"""Fields and constraints. What people said and decided is stored; the rest is worked out from it."""

from tournaments.models.entries import Entry, GivenDetails, Member, Single
from tournaments.models.events import Break, BreakState, Membership, Role, Tournament, TournamentStatus
from tournaments.models.helpers import Invitation
from tournaments.models.history import Change, Rearrangement
from tournaments.models.jobs import Job, JobStatus, Task
from tournaments.models.matches import IS_OWED, OVER, Location, Match, MatchStatus, Progress, Seat, Slot, Table
from tournaments.models.money import CashItem, Handover, ItemKind, PaidBy, Payment, Prize, Purse
from tournaments.models.paper import NumberedCard, PaperSize, PrintedPiece, Stationery
from tournaments.models.plans import ClubPreset
from tournaments.models.prospects import Prospects
from tournaments.models.results import DISPUTES, AcceptedBy, Flag, FlagKind, Game, Hand, Sheet
from tournaments.models.seasons import Finish, PaperEvent, PaperPlace, Season
from tournaments.models.sign_ups import Applicant, SignUp, SignUpPage, SignUpStatus
from tournaments.models.stages import Attendance, Entrant, Round, Stage
