"""Documents for the printer, and the jobs that make them."""
