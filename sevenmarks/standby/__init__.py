"""A second laptop that keeps a copy of the first's database, and takes over at the press of a button."""
