"""Documents for the printer."""
