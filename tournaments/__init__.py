"""Everything stored about an event. `actions` holds every write, and `queries` every read."""
