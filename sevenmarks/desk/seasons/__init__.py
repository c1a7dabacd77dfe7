"""Seasons at the desk, for those who direct the whole club."""
