"""Invented events: the demo and the rehearsal."""
