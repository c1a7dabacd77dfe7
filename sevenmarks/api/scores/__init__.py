"""Matches and their scores."""
