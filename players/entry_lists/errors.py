class UnreadableList(ValueError):
    """Nothing in it can be read. The message names the cause, and says what to change."""


class Unsure(ValueError):
    """One row could be misread, so the director is asked. The other rows are read all the same."""
