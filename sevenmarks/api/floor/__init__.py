"""Running the day, and what has happened so far."""
