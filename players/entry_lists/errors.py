class UnreadableList(ValueError):
    """The message names the row and the cause, and says what to change."""
