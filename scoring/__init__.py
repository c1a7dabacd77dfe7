"""What a hand, a game and a table of results are worth. Pure values: no Django, clock or global random."""
