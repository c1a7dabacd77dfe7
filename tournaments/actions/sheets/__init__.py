"""Taking in a score sheet, from the desk or from a phone."""

from tournaments.actions.sheets.offers import Offer
from tournaments.actions.sheets.submitting import restore_sheet, submit_sheet

__all__ = ["Offer", "restore_sheet", "submit_sheet"]
