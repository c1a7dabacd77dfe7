"""Copies of a laptop's database: made by themselves, thinned as they age, and restored whole or not at all."""
