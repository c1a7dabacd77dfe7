"""Why an action was not carried out. Raising one inside an action undoes everything that it did."""


class Refusal(Exception):
    """`code` is a stable word for programs, and `detail` a sentence for a person."""

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.code, self.detail, self.facts = code, detail, facts


class BadInput(Refusal):
    """The request is wrong in itself."""


class NotAllowed(Refusal):
    """Somebody else may do this, but not the one who asked."""


class Conflict(Refusal):
    """The request does not fit the event as it stands now."""


class Replaced(Refusal):
    """The same request would do, if it were sent again."""

    def __init__(self) -> None:
        super().__init__("replaced", "The event was replaced from a file just then, so nothing was done. Try again.")
