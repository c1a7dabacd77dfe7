"""Copies of the database and of each event: made by themselves, thinned as they age, restored whole or not at all."""
