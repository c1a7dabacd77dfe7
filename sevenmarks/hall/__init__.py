"""Public pages, for anyone following the event."""
