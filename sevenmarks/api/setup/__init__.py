"""How an event is set up."""
