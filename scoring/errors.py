class Impossible(ValueError):
    """Something that cannot happen in 42. The message is a sentence for a player."""
